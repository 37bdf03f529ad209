#pragma once

#include "core/support/byte_buffer.h"

#include <functional>
#include <memory>

namespace keyloom {

/// Unpacks gzip a piece at a time, however many members follow each other.
class Gunzip {
public:
    static constexpr std::string_view magic = "\x1f\x8b";
    /// Appends the next packed bytes. False at the end.
    using Source = std::function<bool(ByteBuffer&)>;

    /// `start` is what has been taken from the source already.
    Gunzip(std::string_view start, Source source);
    ~Gunzip();

    /// Appends up to `size` bytes. False at the end. Throws an Error if the data is damaged or cut short, or
    /// grows beyond all reason.
    bool read(ByteBuffer& out, std::size_t size);

private:
    struct Stream;

    bool refill();
    void offerPacked();

    Source m_source;
    std::unique_ptr<Stream> m_stream;
    ByteBuffer m_packed;
    std::size_t m_packedTotal = 0;
    std::size_t m_unpackedTotal = 0;
    bool m_inMember = false;
};

} // namespace keyloom
