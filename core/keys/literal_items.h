#pragma once

#include "core/keys/item_block.h"
#include "core/keys/template_renderer.h"

namespace keyloom {

/// A table's literal items, read leniently. One that lacks a usable table key is refused.
ItemBlock literalItems(const std::shared_ptr<const TableLayout>& table, const RecordBlock& items);
std::optional<Refusal> explainLiteralItem(const TableLayout& table, const RecordView& item);

} // namespace keyloom
