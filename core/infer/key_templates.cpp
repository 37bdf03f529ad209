#include "core/infer/key_templates.h"

#include "core/infer/segments.h"
#include "core/infer/separation.h"
#include "core/infer/template_learner.h"
#include "core/infer/words.h"
#include "core/support/lists.h"

namespace keyloom::infer {
namespace {

Cells cellsOf(Draft& draft, const KeyAttribute& key) {
    Cells cells;
    const Column* column = findNamed(draft.columns, key.name);
    for (std::size_t item = 0; column && item < draft.size(); ++item) {
        const ValueView value = column->values[item];
        if (value && (!value.is(key.type) || value.bytes().empty()))
            draft.fits[item] = 0;
        else if (value && draft.fits[item])
            cells.push_back({item, value.bytes()});
    }
    return cells;
}

/// A key with a name of its own, such as CustomerID, is an attribute, unless its values have structure.
bool isPlain(const Draft& draft, std::size_t key, const Cells& cells) {
    const Survey& survey = draft.survey();
    const std::string& name = survey.table.keys[key].name;
    if (name == survey.typeAttribute || isGenericKeyName(name))
        return name == survey.typeAttribute;
    if (survey.table.keys[key].type != Type::String)
        return true;
    const std::string_view first = cells[0].text;
    const std::string_view start = segmentsOf(first, survey.delimiter)[0];
    const bool isStrong = survey.delimiter.find_first_of("-_./") == std::string::npos;
    if (allTexts(cells, [&](std::string_view text) { return segmentsOf(text, survey.delimiter).size() > 1; }))
        return !isStrong && !(survey.isTableKey(name) && survey.isShared && isWord(start));
    if (!survey.isTableKey(name) || !survey.isShared)
        return true;
    // Where entities share a table, a constant or a stem may be what sets them apart.
    if (key > 0 && distinctTexts(cells) == 1 && isWord(first) &&
        (cells.size() > 1 || isUpperCase(first) || isFiller(first) || standsFor(first, draft.group->name)))
        return false;
    const std::string_view stem = stemOf(first);
    return stem.empty() || standsFor(stem, name) ||
           !allTexts(cells, [&](std::string_view text) { return stemOf(text) == stem; });
}

/// Keys that start with different labels get a template each, if the items' attributes say which is used.
std::vector<std::pair<Condition, Cells>> casesOf(const Draft& draft, std::size_t key, const Cells& cells) {
    constexpr std::size_t mostCases = 5;
    std::map<std::string_view, Cells> byLabel;
    Marks left(draft.size());
    for (const Cell& cell : cells) {
        const std::vector<std::string_view> segments = segmentsOf(cell.text, draft.survey().delimiter);
        byLabel[segments.size() > 1 || isUpperCase(cell.text) ? asLabel(segments[0]) : ""].push_back(cell);
        left[cell.item] = 1;
    }
    const auto anchor = byLabel.size() > 1 && byLabel.size() <= mostCases
                            ? findAnchor(draft, key,
                                         cutEach(cells,
                                                 [&](std::string_view text) {
                                                     return segmentsOf(text, draft.survey().delimiter)[0];
                                                 }),
                                         "", Bounds::Segments)
                            : std::nullopt;
    if (byLabel.size() == 1 || byLabel.size() > mostCases || anchor || cells.size() < 2 * byLabel.size())
        return {{{}, cells}};
    std::vector<std::pair<Condition, Cells>> cases;
    for (const auto& [label, alike] : byLabel) {
        Marks wanted(draft.size());
        for (const Cell& cell : alike)
            wanted[cell.item] = 1;
        const bool isLast = cases.size() + 1 == byLabel.size();
        const std::optional<Condition> when = isLast ? Condition() : separatingCondition(draft, wanted, left);
        if (!when)
            return {{{}, cells}};
        cases.emplace_back(*when, alike);
        for (const Cell& cell : alike)
            left[cell.item] = 0;
    }
    return cases;
}

} // namespace

void learnKeys(Draft& draft) {
    const std::vector<KeyAttribute>& keys = draft.survey().table.keys;
    for (std::size_t key = 0; key < keys.size(); ++key)
        if (const Cells cells = cellsOf(draft, keys[key]); !cells.empty())
            draft.isPlain[key] = static_cast<char>(isPlain(draft, key, cells));
    for (std::size_t key = 0; key < keys.size(); ++key)
        if (const Cells cells = cellsOf(draft, keys[key]); !cells.empty() && !draft.isPlain[key])
            for (const auto& [when, alike] : casesOf(draft, key, cells))
                draft.keys[key].push_back({when, learnTemplate(draft, key, alike)});
}

} // namespace keyloom::infer
