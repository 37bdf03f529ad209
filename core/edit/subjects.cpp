#include "core/edit/subjects.h"

#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/edit/table_edits.h"

namespace keyloom {
namespace {

using Kind = Subject::Kind;

std::vector<std::string> siblingsOf(const Model& model, const Subject& subject) {
    switch (subject.kind) {
    case Kind::Table:
        return namesOf(model.tables);
    case Kind::Index: {
        const Table* table = findNamed(model.tables, subject.table);
        return table ? namesOf(table->indexes) : std::vector<std::string>();
    }
    case Kind::Entity:
        return namesOf(model.entities);
    case Kind::Link:
        return namesOf(model.links);
    case Kind::Pattern:
        return patternNames(model);
    default:
        return {""};
    }
}

} // namespace

std::optional<std::size_t> positionOf(const Model& model, const Subject& subject) {
    const std::vector<std::string> names = siblingsOf(model, subject);
    const auto found = std::ranges::find(names, subject.name);
    return found == names.end() ? std::nullopt
                                : std::optional(static_cast<std::size_t>(found - names.begin()));
}

Subject followSubject(const Model& before, const Model& after, const Subject& subject) {
    Subject followed = subject;
    if (subject.kind == Kind::Index)
        followed.table = followSubject(before, after, Subject::ofTable(subject.table)).name;
    if (positionOf(after, followed))
        return followed;
    const auto position = positionOf(before, subject);
    const std::vector<std::string> names = siblingsOf(after, followed);
    if (!position || names.empty())
        return {};
    if (names.size() != siblingsOf(before, subject).size())
        followed.part.clear();
    followed.name = names[std::min(*position, names.size() - 1)];
    return followed;
}

std::string followPart(const ChartEntry& before, const ChartEntry& after, const TableLayout& table,
                       const std::string& part) {
    if (findNamed(after.attributes, part) || table.keyPosition(part))
        return part;
    const auto position = positionOf(before.attributes, part);
    return position && before.attributes.size() == after.attributes.size() ? after.attributes[*position].name
                                                                           : "";
}

void deleteSubject(Model& model, const Subject& subject) {
    const auto position = positionOf(model, subject);
    if (!position || subject.kind == Kind::Model)
        return;
    if (subject.kind == Kind::Table) {
        deleteTable(model, *position);
    } else if (subject.kind == Kind::Index) {
        deleteIndex(model, *positionOf(model.tables, subject.table), *position);
    } else if (subject.kind == Kind::Entity) {
        deleteEntity(model, *position);
    } else if (subject.kind == Kind::Link) {
        deleteLink(model, *position);
    } else if (!findNamed(model.patterns, subject.name)) {
        throw Error(subject.name + " is a link's own pattern. It goes when the link does.");
    } else {
        eraseNamed(model.patterns, subject.name);
        for (Pattern& pattern : model.patterns)
            if (!findNamed(model.links, subject.name))
                follow(pattern.then, subject.name, {});
    }
}

} // namespace keyloom
