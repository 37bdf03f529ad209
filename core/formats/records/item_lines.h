#pragma once

#include "core/formats/records/record_reader.h"
#include "core/keys/transform.h"
#include "core/store/table_items.h"
#include "core/support/files.h"

// Items as text, a line each.
namespace keyloom {

enum class ItemFormat {
    PlainJson,
    DynamoDbJson ///< {"Item": {…}}, as an import from S3 takes it.
};

/// A view's items in key order, with the attributes that the index projects.
void writeItems(const TableItems& items, std::size_t index, ItemFormat format, const Sink& sink,
                Task& task = Task::unwatched());

struct TransformCounts {
    std::size_t accepted = 0;
    std::size_t refused = 0;
};

/// Streams every record through the transformer. Items and refusals each come in the input's order.
TransformCounts transformRecords(RecordReader& reader, const Transformer& transformer, ItemFormat format,
                                 const Sink& sink, const std::function<void(const BadRow&)>& refuse);

} // namespace keyloom
