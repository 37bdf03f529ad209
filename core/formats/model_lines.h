#pragma once

#include "core/check/finding.h"

#include <map>

namespace keyloom {

/// Where the parts of a model are in the text of its file.
class ModelLines {
public:
    explicit ModelLines(std::string_view text);

    /// From 1: the line of the finding's cause, or of the nearest thing around it that the file spells out.
    std::size_t lineOf(const Model& model, const Finding& finding) const;

private:
    /// By field names and list positions.
    std::map<std::vector<std::string>, std::size_t> m_lines;
};

} // namespace keyloom
