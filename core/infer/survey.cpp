#include "core/infer/survey.h"

#include "core/dynamo/typed_json.h"
#include "core/infer/item_cursor.h"
#include "core/infer/words.h"
#include "core/keys/ids.h"
#include "core/model/workbench_marks.h"
#include "core/support/lists.h"

#include <map>
#include <numeric>
#include <unordered_set>

namespace keyloom::infer {
namespace {

constexpr std::size_t firstSample = 2000;
constexpr std::size_t laterSample = 1000;
constexpr std::size_t fewestOfAKind = 8;
constexpr std::size_t largestLaterSample = 6000;

void readFacets(const Table& table, Survey& survey) {
    std::vector<ValueView> lists;
    for (const ValueView facet : table.workbench["TableFacets"].elements()) {
        const ValueView aliases = facet["KeyAttributeAlias"];
        survey.facets.push_back({facet["FacetName"].text(),
                                 {aliases["PartitionKeyAlias"].text(), aliases["SortKeyAlias"].text()}});
        lists.push_back(facet["TableData"]);
    }
    if (lists.empty())
        return;
    lists.push_back(table.workbench["TableData"]);
    for (const workbench::Recognised& origin : workbench::recogniseItems(table, lists))
        survey.facetOfRow.push_back(origin.list && *origin.list < survey.facets.size()
                                        ? static_cast<std::uint16_t>(*origin.list)
                                        : Survey::noFacet);
}

/// `count` of the rows, one from each stretch. The place in each varies, as items often come in cycles.
Rows spreadOver(const Rows& rows, std::size_t count) {
    if (rows.size() <= count)
        return rows;
    Rows chosen;
    for (std::size_t stretch = 0; stretch < count; ++stretch) {
        const std::size_t start = stretch * rows.size() / count;
        chosen.push_back(
            rows[start + scrambled(stretch + 1) % ((stretch + 1) * rows.size() / count - start)]);
    }
    return chosen;
}

/// Equal for items with the same attributes and type, whose table keys start alike.
std::uint64_t kindOf(const ItemCursor& item, const std::vector<std::size_t>& telling) {
    std::uint64_t kind = 0;
    for (const ItemCursor::Entry& entry : item.entries())
        kind += scrambled((std::uint64_t{entry.name} << 8U) + static_cast<std::uint64_t>(entry.value.type()));
    for (const std::size_t name : telling) {
        const std::string_view text = item[name].bytes();
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, isLetter));
        kind = scrambled(kind + (isUuid(text) ? 0 : std::hash<std::string_view>()(word)));
    }
    return kind;
}

void addToSample(Survey& survey, std::vector<SampledItem> added) {
    std::ranges::sort(added, {}, &SampledItem::row);
    for (SampledItem& item : added) {
        item.values = survey.itemAt(item.row);
        survey.sample.push_back(std::move(item));
    }
}

void choose(const Rows& rows, std::size_t count, std::vector<SampledItem>& chosen) {
    const Rows spread = spreadOver(rows, count);
    for (const std::uint32_t row : spread)
        chosen.push_back({row, static_cast<double>(rows.size()) / static_cast<double>(spread.size())});
}

} // namespace

Survey Survey::of(const Model& model, std::size_t position) {
    const Table& table = model.tables[position];
    Survey survey{position, TableLayout::of(table), table.items, table.items.names()};
    readFacets(table, survey);
    for (const ValueView declaration : table.workbench["NonKeyAttributes"].elements())
        survey.declaredNames.push_back(declaration["AttributeName"].text());
    survey.hasEntities = std::ranges::any_of(
        model.entities, [&](const Entity& entity) { return tableNameOf(model, entity) == table.name; });
    survey.rows.resize(table.items.size());
    std::iota(survey.rows.begin(), survey.rows.end(), 0U);
    return survey;
}

std::size_t Survey::positionOf(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

Value Survey::itemAt(std::size_t row) const {
    Value item = Value::map();
    const Value json = items[row].toValue();
    for (const Field& field : json.fields())
        item.add(field.name, fromLooseTypedJson(field.value));
    return item;
}

bool Survey::isTableKey(std::string_view name) const {
    const auto key = table.keyPosition(name);
    return key && table.primary().hasKey(*key);
}

bool Survey::isData(std::string_view name) const {
    return name != typeAttribute && !isGenericKeyName(name);
}

std::string_view Survey::typeOf(const SampledItem& item) const {
    const ValueView type = typeAttribute.empty() ? ValueView() : item.values[typeAttribute];
    return type.is(Type::String) ? type.bytes() : "";
}

Items Survey::usableItems() const {
    const std::vector<std::size_t> keys = table.primary().keys();
    Items usable;
    for (const SampledItem& item : sample)
        if (std::ranges::all_of(keys, [&](std::size_t key) {
                const ValueView value = item.values[table.keys[key].name];
                return value.is(table.keys[key].type) && !value.bytes().empty();
            }))
            usable.push_back(&item);
    return usable;
}

void Survey::drawSample() {
    std::vector<SampledItem> chosen;
    choose(rows, firstSample, chosen);
    addToSample(*this, std::move(chosen));
}

bool Survey::widenSample(const Rows& missed) {
    std::unordered_set<std::uint32_t> known;
    for (const SampledItem& item : sample)
        known.insert(item.row);
    std::vector<std::size_t> telling{positionOf(typeAttribute)};
    for (const std::size_t key : table.primary().keys())
        telling.push_back(positionOf(table.keys[key].name));
    std::map<std::uint64_t, Rows> kinds;
    ItemCursor cursor(items, names);
    for (const std::uint32_t row : missed) {
        if (known.contains(row))
            continue;
        cursor.release();
        cursor.moveTo(row);
        kinds[kindOf(cursor, telling)].push_back(row);
    }
    std::vector<SampledItem> chosen;
    for (const auto& [kind, alike] : kinds)
        if (chosen.size() < largestLaterSample)
            choose(alike, std::max(fewestOfAKind, laterSample / kinds.size()), chosen);
    addToSample(*this, std::move(chosen));
    return !kinds.empty();
}

double weightOf(const Items& items) {
    return std::accumulate(items.begin(), items.end(), 0.0,
                           [](double sum, const SampledItem* item) { return sum + item->weight; });
}

bool isNegligible(double weight, double total) {
    return weight <= 0.02 * total;
}

} // namespace keyloom::infer
