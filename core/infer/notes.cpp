#include "core/infer/notes.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/keys/literal_items.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace keyloom::infer {
namespace {

using Cause = Leftover::Cause;
using Names = std::vector<std::string>;

constexpr std::size_t namedItems = 3;

/// "p#1 / w#2, p#1 / w#3 and 5 more".
std::string keysInWords(const Survey& survey, const Rows& rows, std::size_t count) {
    Names items;
    for (const std::uint32_t row : std::span(rows).first(std::min(rows.size(), namedItems))) {
        const Value item = survey.itemAt(row);
        Names values;
        for (const std::size_t key : survey.table.primary().keys())
            if (const ValueView value = item[survey.table.keys[key].name])
                values.push_back(shortened(toDisplayText(value)));
        items.push_back(values.empty() ? fmt::format("item {}", row + 1) : join(values, " / "));
    }
    if (count > items.size())
        items.push_back(counted(count - items.size(), "more", "more"));
    return listInWords(items);
}

const ChartEntry& entryOf(const Outcome& outcome, std::size_t candidate) {
    return outcome.chart.entries[outcome.candidates[candidate].entry];
}

Names lackedKeys(const Survey& survey, const ChartEntry& entry, std::uint32_t row,
                 const std::vector<std::size_t>& keys) {
    Names lacked;
    for (const std::size_t key : keys)
        if (entry.keys[key] && !survey.items[row][survey.table.keys[key].name])
            addOnce(lacked, survey.table.keys[key].name);
    return lacked;
}

std::string lackInWords(const Survey& survey, const ChartEntry& entry, std::uint32_t row) {
    std::vector<std::size_t> keys;
    Names indexes;
    for (const IndexLayout& index : survey.table.indexes) {
        if (entry.isIn(index) && !lackedKeys(survey, entry, row, index.keys()).empty()) {
            indexes.push_back(index.name);
            std::ranges::copy(index.keys(), std::back_inserter(keys));
        }
    }
    if (indexes.empty())
        return fmt::format("It lacks an index key that the other {} items have.", entry.name);
    return fmt::format("It lacks {}, which the other {} items have, so it is missing from {}.",
                       listInWords(lackedKeys(survey, entry, row, keys)), entry.name, listInWords(indexes));
}

void noteLeftovers(const Outcome& outcome, std::vector<InferenceNote>& notes) {
    std::map<std::tuple<Cause, std::uint32_t, std::string>, std::pair<const Leftover*, Rows>> kinds;
    for (const Leftover& leftover : outcome.conversion.leftovers) {
        auto& [first, rows] = kinds[{leftover.cause, leftover.candidate,
                                     leftover.cause == Cause::NoEntity ? reasonFor(outcome, leftover) : ""}];
        first = first ? first : &leftover;
        rows.push_back(leftover.row);
    }
    for (const auto& [kind, alike] : kinds) {
        const auto& [first, rows] = alike;
        std::string reason = reasonFor(outcome, *first);
        if (rows.size() > 1 && reason.starts_with("It "))
            reason.replace(0, 2, "The first");
        notes.push_back({first->cause != Cause::Unwritable,
                         first->cause == Cause::NoEntity ? "" : entryOf(outcome, first->candidate).name,
                         fmt::format("{} of {} {} literal: {}. {}", counted(rows.size(), "item"),
                                     outcome.survey.table.name, rows.size() == 1 ? "stays" : "stay",
                                     keysInWords(outcome.survey, rows, rows.size()), reason)});
    }
}

void noteAbsences(const Outcome& outcome, std::size_t candidate, std::vector<InferenceNote>& notes) {
    const Survey& survey = outcome.survey;
    const ChartEntry& entry = entryOf(outcome, candidate);
    const Conversion::Share& share = outcome.conversion.shares[candidate];
    for (std::size_t position = 1; position < survey.table.indexes.size(); ++position) {
        const IndexLayout& index = survey.table.indexes[position];
        const Absence& absence = share.absences[position];
        if (absence.count == 0 || !entry.isIn(index))
            continue;
        const Condition& when = entry.when[position];
        const Names inputs = attributesOf(when);
        const bool isExplained = !inputs.empty() && findNamed(entry.attributes, inputs[0])->stored;
        std::string text =
            fmt::format("{} of {} {} {}, which the others have, and {} not in {}: {}.",
                        counted(absence.count, "item"), entry.name, absence.count == 1 ? "lacks" : "lack",
                        listInWords(lackedKeys(survey, entry, absence.examples[0], index.keys())),
                        absence.count == 1 ? "is" : "are", index.name,
                        keysInWords(survey, absence.examples, absence.count));
        if (isExplained)
            text += fmt::format(" The index is taken to be sparse: {}.", toText(when));
        notes.push_back({!isExplained && absence.count <= std::max<std::size_t>(1, share.records.size() / 10),
                         entry.name, std::move(text)});
    }
}

/// A key such as GSI1PK does nothing without the rest of its index.
void noteHalfKeys(const Survey& survey, const ChartEntry& entry, std::vector<InferenceNote>& notes) {
    for (std::size_t key = 0; key < entry.keys.size(); ++key) {
        const auto uses = [&](const IndexLayout& index) { return index.hasKey(key) && entry.isIn(index); };
        if (entry.keys[key].isTemplated() && std::ranges::none_of(survey.table.indexes, uses))
            notes.push_back(
                {true, entry.name,
                 fmt::format(
                     "{} items have {} but not the rest of that index's key, so they are not in the index.",
                     entry.name, survey.table.keys[key].name)});
    }
}

} // namespace

std::string reasonFor(const Outcome& outcome, const Leftover& leftover) {
    const Survey& survey = outcome.survey;
    if (leftover.cause == Cause::NoEntity) {
        if (const auto refusal = explainLiteralItem(survey.table, survey.items[leftover.row]))
            return refusal->message;
        const std::string& type = outcome.chart.tables[survey.position].typeAttribute;
        return type.empty() || survey.items[leftover.row][type]
                   ? "It fits no entity."
                   : fmt::format("It lacks {}, which the table gives every entity's items.", type);
    }
    const ChartEntry& entry = entryOf(outcome, leftover.candidate);
    if (leftover.cause == Cause::LacksKey)
        return lackInWords(survey, entry, leftover.row);
    if (leftover.key && entry.keys[*leftover.key]) {
        const std::string& key = survey.table.keys[*leftover.key].name;
        return fmt::format("It has the {} {}, which is not what {} gives for it as an item of {}.", key,
                           excerpt(survey.itemAt(leftover.row)[key]), entry.keys[*leftover.key].text(),
                           entry.name);
    }
    if (leftover.cause == Cause::Unwritable)
        return "It has a set or binary where a sample record can hold only plain JSON.";
    return fmt::format("It looks like an item of {}, but that entity's keys and attributes don't give it.",
                       entry.name);
}

std::vector<InferenceNote> notesOn(const Outcome& outcome) {
    std::vector<InferenceNote> notes;
    noteLeftovers(outcome, notes);
    for (std::size_t candidate = 0; candidate < outcome.candidates.size(); ++candidate) {
        if (!outcome.candidates[candidate].isNew || outcome.conversion.shares[candidate].records.empty())
            continue;
        noteAbsences(outcome, candidate, notes);
        noteHalfKeys(outcome.survey, entryOf(outcome, candidate), notes);
    }
    return notes;
}

} // namespace keyloom::infer
