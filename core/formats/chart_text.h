#pragma once

#include "core/formats/delimited.h"
#include "core/keys/chart.h"

// The entity chart, written out. It shows derived and pinned keys, not plain attributes that are keys.
namespace keyloom {

/// Entity → key attribute → template, or a list of {when, template} where conditions choose.
Value chartJson(const Chart& chart);
/// Headings, then a row for each entity. With several tables, the second column names the table.
TextTable chartRows(const Chart& chart);

/// For one line or table cell of Markdown, so that it shows as it is.
std::string markdownText(std::string_view text);
/// The first row is the headings.
std::string markdownTable(const TextTable& rows);

} // namespace keyloom
