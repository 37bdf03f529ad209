#include "core/migrate/run_text.h"

#include "core/cost/working.h"
#include "core/migrate/item_work.h"
#include "core/migrate/migration_text.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

using Kind = Block::Kind;
using State = StepResult::State;

/// By State.
constexpr std::array<std::string_view, 7> stateNames{"done",    "already-done", "needs-drop", "withheld",
                                                     "ignored", "refused",      "not-reached"};

std::string number(std::size_t count) {
    return cost::figure(static_cast<double>(count));
}

Block stateBlock(const Step& step, const StepResult& result, const RunOptions& options,
                 const OptionNames& names) {
    const Kind tone = step.blocks ? Kind::Warning : Kind::Detail;
    const std::string later = step.blocks ? " The steps after it wait for it." : "";
    switch (result.state) {
    case State::Done:
        return {Kind::Detail, options.apply ? "Done." : "To be done."};
    case State::WasDone:
        return {Kind::Detail, "Already done."};
    case State::NeedsDrop:
        return {tone, fmt::format("Not done without {}.{}", names.drop, later)};
    case State::Withheld:
        return {Kind::Warning, options.share.machines > 1
                                   ? "Not done, as other machines may be unfinished. When all are, run once "
                                     "more with all the segments." +
                                         later
                                   : "Not done, as an earlier step is unfinished or has left items." + later};
    case State::Ignored:
        return {Kind::Warning, "The endpoint accepted the request, but its table has not changed."};
    case State::Refused:
        return {Kind::Warning, "Not done. " + result.refusal};
    default:
        return {Kind::Detail, "Not reached."};
    }
}

std::string countsText(const Step& step, const Tally& tally, bool applied) {
    const bool copies = step.kind == Step::Kind::Copy;
    const std::string changed = fmt::format("{}{}", applied ? "" : "to be ", copies ? "copied" : "updated");
    // By Fate.
    const std::array<std::string, fateCount> words{changed,
                                                   copies ? "already copied" : "already right",
                                                   "not affected",
                                                   "deleted meanwhile",
                                                   applied ? "removed from the copy"
                                                           : "to be removed from the copy",
                                                   "of no entity",
                                                   "that can't be re-keyed",
                                                   "in collision",
                                                   "unlike the earlier copy",
                                                   "in the copy alone"};
    Names parts;
    for (std::size_t fate = 0; fate < fateCount; ++fate)
        if (fate == 0 || tally.counts[fate] > 0)
            parts.push_back(number(tally.counts[fate]) + ' ' + words[fate]);
    return fmt::format("{} read: {}.", counted(tally.scanned(), "item"), join(parts, ", "));
}

void describeScan(const Step& step, const StepResult& result, bool applied, const OptionNames& names,
                  Blocks& blocks) {
    const Tally& tally = *result.tally;
    blocks.push_back({Kind::Detail, countsText(step, tally, applied)});
    blocks.push_back({Kind::Detail, fmt::format("Limited to {} read and {} write units a second.",
                                                cost::figure(result.rates.readUnits),
                                                cost::figure(result.rates.writeUnits))});
    if (result.wasResumed)
        blocks.push_back(
            {Kind::Detail, "Resumed from the checkpoint of an earlier run, whose items are counted too."});
    for (const ItemOutcome& example : tally.examples)
        blocks.push_back(
            {Kind::Detail, fmt::format("For example, {}: {}", keyInWords(example.key), example.text)});
    if (tally.raced > 0)
        blocks.push_back({Kind::Warning,
                          fmt::format("Someone else wrote to {} meanwhile, and no write was lost. If the old "
                                      "code is still writing, run this again once it has stopped.",
                                      counted(tally.raced, "item"))});
    if (tally[Fate::Differs] > 0)
        blocks.push_back(
            {Kind::Warning,
             fmt::format("If nothing else writes to the new table yet, {} replaces the earlier copies.",
                         names.refresh)});
    if (tally[Fate::Orphan] > 0)
        blocks.push_back(
            {Kind::Warning,
             fmt::format("With {}, the items that are in the copy alone are deleted.", names.drop)});
    if (tally.left() == 0)
        return;
    const std::string cut = tally.listed.size() < tally.left()
                                ? fmt::format(", of which {} are listed", number(tally.listed.size()))
                                : "";
    blocks.push_back(
        {Kind::Warning, fmt::format("Left as found: {}{}.", counted(tally.left(), "item"), cut)});
    Block table{.kind = Kind::Table, .rows = {{"Key", "Entity", "Why"}}, .keyColumns = {0}};
    for (const ItemOutcome& item : tally.listed)
        table.rows.push_back({keyInWords(item.key), item.entity, item.text});
    blocks.push_back(std::move(table));
}

} // namespace

std::string verdictOf(const Migration& migration, const RunResult& result) {
    if (migration.steps.empty())
        return migration.summary() + '.';
    if (!result.options.apply)
        return result.isSound
                   ? "This was a dry run: nothing was written, and nothing stands in the way."
                   : "This was a dry run: nothing was written. Some items or steps would be left undone.";
    if (!result.isSound)
        return "The migration is unfinished: some items or steps were left undone.";
    if (const Share& share = result.options.share; share.machines > 1)
        return fmt::format("Share {} of {} is finished.", share.machine, share.machines);
    const bool dropsRemain =
        std::ranges::find(result.steps, State::NeedsDrop, &StepResult::state) != result.steps.end();
    return dropsRemain ? "The migration is finished, except that nothing was dropped."
                       : "The migration is finished.";
}

Blocks describe(const Migration& migration, const RunResult& result, const OptionNames& names) {
    Blocks blocks;
    for (std::size_t position = 0; position < migration.steps.size(); ++position) {
        const Step& step = migration.steps[position];
        const StepResult& outcome = result.steps[position];
        blocks.push_back(stepBlock(migration, position));
        if (outcome.tally)
            describeScan(step, outcome, result.options.apply, names, blocks);
        else
            blocks.push_back(stateBlock(step, outcome, result.options, names));
        if (step.kind == Step::Kind::CreateTable || step.kind == Step::Kind::EnableTtl)
            for (const std::string& note : step.notes)
                blocks.push_back({Kind::Detail, note});
    }
    addSection(blocks, "At the endpoint", result.notes);
    addSection(blocks, "Left to you", migration.leftToYou);
    return blocks;
}

Value toJsonValue(const Migration& migration, const RunResult& result) {
    Value steps = Value::list();
    for (std::size_t position = 0; position < migration.steps.size(); ++position) {
        const StepResult& outcome = result.steps[position];
        const bool isPending = outcome.state == State::Done && !result.options.apply;
        Value step = stepJson(migration, position);
        step.add("state", ValueView::string(isPending ? "to-do"
                                                      : stateNames[static_cast<std::size_t>(outcome.state)]));
        if (!outcome.refusal.empty())
            step.add("reason", ValueView::string(outcome.refusal));
        if (outcome.tally)
            step.add("resumed", ValueView::boolean(outcome.wasResumed)).add("items", outcome.tally->toJson());
        steps.add(step);
    }
    return Value::map({{"summary", ValueView::string(verdictOf(migration, result))},
                       {"applied", ValueView::boolean(result.options.apply)},
                       {"sound", ValueView::boolean(result.isSound)},
                       {"steps", steps},
                       {"notes", Value::strings(result.notes)},
                       {"leftToYou", Value::strings(migration.leftToYou)}});
}

} // namespace keyloom::migrate
