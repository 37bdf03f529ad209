#include "core/migrate/tally.h"

#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"

#include <numeric>

namespace keyloom::migrate {
namespace {

constexpr std::array<std::string_view, fateCount> fateNames{"changed", "current",  "unaffected", "deleted",
                                                            "removed", "noEntity", "refused",    "collision",
                                                            "differs", "orphan"};

/// A table may hold any number of strangers, and they must leave room for the items that matter.
void list(std::vector<ItemOutcome>& listed, ItemOutcome outcome) {
    if (listed.size() < (outcome.fate == Fate::Stranger ? Tally::mostListed / 100 : Tally::mostListed))
        listed.push_back(std::move(outcome));
}

std::size_t countIn(ValueView number) {
    return number.is(Type::Number) ? static_cast<std::size_t>(std::clamp(toDouble(number.bytes()), 0.0, 1e15))
                                   : 0;
}

} // namespace

std::string_view fateName(Fate fate) {
    return fateNames[static_cast<std::size_t>(fate)];
}

std::size_t Tally::scanned() const {
    return std::accumulate(counts.begin(), counts.end(), std::size_t{0}) - (*this)[Fate::Removed] -
           (*this)[Fate::Orphan];
}

std::size_t Tally::left() const {
    return std::accumulate(counts.begin() + static_cast<int>(Fate::Stranger), counts.end(), std::size_t{0});
}

void Tally::add(ItemOutcome outcome) {
    ++counts[static_cast<std::size_t>(outcome.fate)];
    raced += outcome.wasRaced ? 1 : 0;
    if (outcome.fate >= Fate::Stranger)
        list(listed, std::move(outcome));
    else if (!outcome.text.empty() && examples.size() < mostExamples)
        examples.push_back(std::move(outcome));
}

void Tally::add(const Tally& more) {
    std::ranges::transform(counts, more.counts, counts.begin(), std::plus());
    raced += more.raced;
    for (const ItemOutcome& outcome : more.listed)
        list(listed, outcome);
    for (const ItemOutcome& outcome : more.examples)
        if (examples.size() < mostExamples)
            examples.push_back(outcome);
}

Value Tally::toJson() const {
    const auto number = [](std::size_t count) { return Value::integer(static_cast<std::int64_t>(count)); };
    Value json = Value::map({{"scanned", number(scanned())}});
    for (std::size_t fate = 0; fate < fateCount; ++fate)
        json.add(fateNames[fate], number(counts[fate]));
    Value items = Value::list();
    for (const ItemOutcome& outcome : listed)
        items.add(Value::map({{"key", toTypedItem(outcome.key)},
                              {"entity", ValueView::string(outcome.entity)},
                              {"kind", ValueView::string(fateName(outcome.fate))},
                              {"reason", ValueView::string(outcome.text)}}));
    return json.add("raced", number(raced)).add("left", items);
}

Tally Tally::fromJson(ValueView json) {
    Tally tally{.raced = countIn(json["raced"])};
    for (std::size_t fate = 0; fate < fateCount; ++fate)
        tally.counts[fate] = countIn(json[fateNames[fate]]);
    for (const ValueView item : json["left"].elements())
        if (const auto* name = std::ranges::find(fateNames, item["kind"].bytes()); name != fateNames.end())
            tally.listed.push_back({static_cast<Fate>(name - fateNames.begin()), item["entity"].text(),
                                    item["reason"].text(), fromTypedJson(Value::map({{"M", item["key"]}}))});
    return tally;
}

} // namespace keyloom::migrate
