#pragma once

#include "core/prove/scenario.h"

namespace keyloom::prove {

/// A part of a template whose hole, if it is one, has been given its variable.
struct Segment {
    std::optional<std::size_t> variable;
    std::vector<Filter> filters;
    /// It must live as long as the scenario.
    std::string_view literal;
    /// Whether it is known to hold no character of the delimiter.
    bool guarded = false;
};

bool onlyChangesCase(const std::vector<Filter>& filters);
/// Whether this hole of a key template, when it is written, holds no character of the delimiter.
bool isGuarded(const Template& text, const Template::Part& hole, const Attribute& attribute,
               std::string_view delimiter);
/// The template that writes what `text` does, with these changes of case. Case is mapped one character at
/// a time, so it can be mapped one part at a time. A template of one hole may take any filters.
Template withFilters(const Template& text, const std::vector<Filter>& filters);

/// What the segments are written as, where the result has this type. `isKey` says that it is not empty.
Term termOf(Scenario& scenario, const std::vector<Segment>& segments, Type type,
            std::string_view delimiter = {}, bool isKey = false);
/// One variable, compared or stored.
Term termOf(Scenario& scenario, std::size_t variable, Form::Use use);

/// One way for something to have a value.
struct Reading {
    Claim when;
    Term term;
};

/// Every way, of which one holds at most. If none does, the value is null or absent.
struct Readings {
    std::vector<Reading> values;
    Claim isNull = never;
};

Claim hasValue(Scenario& scenario, const Readings& readings);
/// Both have values, and those are in one of the relations.
Claim relate(Scenario& scenario, const Readings& left, const Readings& right, Relations relations);

} // namespace keyloom::prove
