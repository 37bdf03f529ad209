#include "core/formats/records/gunzip.h"

#include "core/support/error.h"

#include <zlib.h>

namespace keyloom {
namespace {

/// Tables' data shrinks 5 to 30 times. Small files may shrink as they like.
constexpr std::size_t mostGrowth = 200;
constexpr std::size_t freeGrowthBytes = 128 << 20;
constexpr int gzipWindow = MAX_WBITS + 16;

} // namespace

struct Gunzip::Stream : z_stream {};

Gunzip::Gunzip(std::string_view start, Source source)
    : m_source(std::move(source)), m_stream(std::make_unique<Stream>()) {
    if (inflateInit2(m_stream.get(), gzipWindow) != Z_OK)
        throw std::bad_alloc();
    m_packed += start;
    offerPacked();
}

Gunzip::~Gunzip() {
    inflateEnd(m_stream.get());
}

void Gunzip::offerPacked() {
    m_stream->next_in = reinterpret_cast<Bytef*>(m_packed.at(0));
    m_stream->avail_in = static_cast<uInt>(m_packed.size());
    m_packedTotal += m_packed.size();
}

bool Gunzip::refill() {
    m_packed.truncate(0);
    const bool hasMore = m_source(m_packed);
    offerPacked();
    return hasMore;
}

bool Gunzip::read(ByteBuffer& out, std::size_t size) {
    m_stream->next_out = reinterpret_cast<Bytef*>(out.extend(size));
    m_stream->avail_out = static_cast<uInt>(size);
    while (m_stream->avail_out == size) {
        if (m_stream->avail_in == 0 && !refill() && !m_inMember)
            break;
        const int status = inflate(m_stream.get(), Z_NO_FLUSH);
        if (status == Z_BUF_ERROR)
            throw Error("the gzip data stops before its end. Download or copy the file again.");
        if (status != Z_OK && status != Z_STREAM_END)
            throw Error("the gzip data is damaged. Download or copy the file again.");
        m_inMember = status == Z_OK;
        if (!m_inMember)
            inflateReset(m_stream.get());
    }
    out.truncate(out.size() - m_stream->avail_out);
    m_unpackedTotal += size - m_stream->avail_out;
    if (m_unpackedTotal > std::max(freeGrowthBytes, mostGrowth * m_packedTotal))
        throw Error("this gzip file unpacks to more than the limit of 200 times its size. If that is right, "
                    "unpack it first.");
    return m_stream->avail_out != size;
}

} // namespace keyloom
