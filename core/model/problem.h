#pragma once

#include <string>

namespace keyloom {

/// A part of a model: what a problem is about, and what the window selects.
struct Subject {
    enum class Kind { Model, Table, Index, Entity, Link, Pattern };
    Kind kind = Kind::Model;
    std::string name;
    /// An index's table.
    std::string table;
    /// An entity's attribute or key attribute, where one is meant.
    std::string part;

    static Subject ofTable(std::string table) { return {Kind::Table, std::move(table)}; }
    static Subject ofIndex(std::string table, std::string index) {
        return {Kind::Index, std::move(index), std::move(table)};
    }
    static Subject ofEntity(std::string entity, std::string part = {}) {
        return {Kind::Entity, std::move(entity), {}, std::move(part)};
    }
    static Subject ofLink(std::string link) { return {Kind::Link, std::move(link)}; }
    static Subject ofPattern(std::string pattern) { return {Kind::Pattern, std::move(pattern)}; }
    bool operator==(const Subject&) const = default;
};

/// A fault that keeps part of a design from working. The model still opens and saves.
struct Problem {
    enum class Kind { InvalidModel, KeyConflict };
    Subject subject;
    std::string message;
    Kind kind = Kind::InvalidModel;
    bool operator==(const Problem&) const = default;
};

} // namespace keyloom
