#pragma once

#include "core/formats/records/reading.h"

class QFile;
class QStringDecoder;

namespace keyloom {

class Gunzip;

/// A source's text as UTF-8, a piece at a time, unpacked if it is gzip. Bytes that are not valid UTF-8 pass
/// through, so that the parsers can say which rows hold them.
class TextInput {
public:
    TextInput(const RecordSource& source, const std::string& encoding);
    ~TextInput();

    /// The text ahead, which stays unread: at least `size` bytes of it, if there are that many.
    std::string_view peek(std::size_t size);
    /// Appends about `size` bytes, or what a pipe has ready. False at the end.
    bool read(ByteBuffer& out, std::size_t size);

    /// Whether it is a file that can be opened and read again.
    bool isRepeatable() const;
    bool isCompressed() const { return m_gunzip != nullptr; }
    /// Bytes taken from the source, and how many it has in all (0 if unknown).
    std::size_t position() const { return m_position; }
    std::size_t size() const { return m_size; }

private:
    void recognise(const std::string& encoding);
    bool readStored(ByteBuffer& out, std::size_t size);
    bool readFile(ByteBuffer& out, std::size_t size);
    void decode(ByteBuffer& bytes, std::size_t from);

    std::unique_ptr<QFile> m_file;
    std::unique_ptr<Gunzip> m_gunzip;
    std::unique_ptr<QStringDecoder> m_decoder;
    ByteBuffer m_ahead;
    std::size_t m_aheadUsed = 0;
    std::size_t m_position = 0;
    std::size_t m_size = 0;
    bool m_ended = false;
};

} // namespace keyloom
