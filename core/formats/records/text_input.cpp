#include "core/formats/records/text_input.h"

#include "core/formats/records/gunzip.h"
#include "core/support/error.h"
#include "core/support/files.h"

#include <QFile>
#include <QStringDecoder>
#include <qplatformdefs.h>

#include <system_error>

namespace keyloom {
namespace {

constexpr std::size_t pieceBytes = 64 << 10;

} // namespace

TextInput::TextInput(const RecordSource& source, const std::string& encoding) {
    if (source.isPasted()) {
        m_ahead += source.text;
        m_ended = true;
        return;
    }
    m_file = openForReading(source.path);
    m_size = m_file->isSequential() ? 0 : static_cast<std::size_t>(m_file->size());
    at(displayName(source.path), [&] { recognise(encoding); });
}

void TextInput::recognise(const std::string& encoding) {
    if (peek(2).starts_with(Gunzip::magic)) {
        m_gunzip = std::make_unique<Gunzip>(m_ahead.view(),
                                            [this](ByteBuffer& out) { return readStored(out, pieceBytes); });
        m_ahead.truncate(0);
    }
    const auto marked = QStringConverter::encodingForData(QByteArrayView(peek(4)));
    if (marked == QStringConverter::Utf8) {
        m_aheadUsed = 3;
    } else if (marked || !encoding.empty()) {
        m_decoder = marked ? std::make_unique<QStringDecoder>(*marked)
                           : std::make_unique<QStringDecoder>(encoding.c_str());
        if (!m_decoder->isValid())
            throw Error('"' + encoding + "\" is not a known encoding. Give one such as windows-1252.");
        decode(m_ahead, 0);
    }
}

TextInput::~TextInput() = default;

bool TextInput::isRepeatable() const {
    return m_size != 0 && m_file->handle() != 0;
}

void TextInput::decode(ByteBuffer& bytes, std::size_t from) {
    const QString text = m_decoder->decode(QByteArrayView(bytes.view(from)));
    if (m_decoder->hasError())
        throw Error(std::string("this is not ") + m_decoder->name() + " text. Save the file as UTF-8.");
    bytes.truncate(from);
    bytes += text.toStdString();
}

bool TextInput::readStored(ByteBuffer& out, std::size_t size) {
    const std::size_t start = out.size();
    // QFile::read would wait for a slow pipe to fill the whole buffer.
    const qint64 count = m_file->isSequential() ? QT_READ(m_file->handle(), out.extend(size), size)
                                                : m_file->read(out.extend(size), static_cast<qint64>(size));
    if (count < 0)
        throw Error("can't be read: " + std::generic_category().message(errno) + '.');
    out.truncate(start + static_cast<std::size_t>(count));
    m_position += static_cast<std::size_t>(count);
    return count != 0;
}

bool TextInput::readFile(ByteBuffer& out, std::size_t size) {
    if (m_ended)
        return false;
    const std::size_t start = out.size();
    m_ended = !(m_gunzip ? m_gunzip->read(out, size) : readStored(out, size));
    if (m_decoder)
        decode(out, start);
    return !m_ended;
}

std::string_view TextInput::peek(std::size_t size) {
    while (m_ahead.size() - m_aheadUsed < size && readFile(m_ahead, pieceBytes)) {
    }
    return m_ahead.view(m_aheadUsed);
}

bool TextInput::read(ByteBuffer& out, std::size_t size) {
    const std::string_view ahead = m_ahead.view(m_aheadUsed).substr(0, size);
    out += ahead;
    m_aheadUsed += ahead.size();
    return !ahead.empty() || readFile(out, size);
}

} // namespace keyloom
