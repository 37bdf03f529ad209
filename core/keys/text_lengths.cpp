#include "core/keys/text_lengths.h"

namespace keyloom {

std::size_t fixedLength(AttributeType type) {
    switch (type) {
    case AttributeType::Date:
        return 10;
    case AttributeType::Timestamp:
        return 24;
    case AttributeType::Uuid:
        return 36;
    case AttributeType::Ulid:
        return 26;
    case AttributeType::Ksuid:
        return 27;
    default:
        return 0;
    }
}

std::size_t filteredLength(std::size_t length, const Filter& filter) {
    switch (filter.kind) {
    case Filter::Kind::Lower:
    case Filter::Kind::Upper:
        return length;
    case Filter::Kind::Pad:
    case Filter::Kind::Invert:
        return filter.argument;
    case Filter::Kind::Shard:
        return std::to_string(filter.argument - 1).size();
    default:
        // A year has 4 characters, and each finer cut 3 more.
        return 4 +
               (3 * (static_cast<std::size_t>(filter.kind) - static_cast<std::size_t>(Filter::Kind::Year)));
    }
}

} // namespace keyloom
