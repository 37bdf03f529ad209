#include "core/infer/draft.h"

namespace keyloom::infer {

Draft::Draft(const Group& source)
    : group(&source), fits(source.items.size(), 1), keys(source.survey->table.keys.size()),
      isPlain(keys.size()) {
    constexpr std::size_t mostColumns = 300;
    std::unordered_map<std::string_view, std::size_t> uses;
    for (const SampledItem* item : source.items)
        for (const Field& field : item->values.fields())
            ++uses[field.name];
    hasAllColumns = uses.size() <= mostColumns;
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t item = 0; item < size(); ++item) {
        for (const Field& field : source.items[item]->values.fields()) {
            if (!hasAllColumns && 10 * uses[field.name] < size() && !survey().table.keyPosition(field.name))
                continue;
            const auto [known, isNew] = positions.try_emplace(field.name, columns.size());
            if (isNew)
                columns.push_back({std::string(field.name), std::vector<ValueView>(size())});
            columns[known->second].values[item] = field.value;
        }
    }
}

double Draft::weightOf(const Marks& marks) const {
    double weight = 0;
    for (std::size_t item = 0; item < size(); ++item)
        weight += marks[item] ? group->items[item]->weight : 0;
    return weight;
}

Marks Draft::holders(const std::vector<ValueView>& values) const {
    Marks marks(size());
    for (std::size_t item = 0; item < size(); ++item)
        marks[item] = static_cast<char>(fits[item] && values[item].type() > Type::Null);
    return marks;
}

std::vector<Template::Part> Draft::holes() const {
    std::vector<Template::Part> found;
    for (const std::vector<KeyCase>& cases : keys)
        for (const KeyCase& each : cases)
            std::ranges::copy_if(each.text.parts(), std::back_inserter(found), &Template::Part::isHole);
    return found;
}

} // namespace keyloom::infer
