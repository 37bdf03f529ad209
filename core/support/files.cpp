#include "core/support/files.h"

#include "core/support/error.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <algorithm>

namespace keyloom {
namespace {

constexpr qint64 largestTextFile = qint64{512} << 20;

[[noreturn]] void fail(const std::string& path, const char* action, const QFileDevice& file) {
    throw Error(path, std::string("can't be ") + action + ": " + file.errorString().toStdString() + ".");
}

void writeAll(QFileDevice& file, const std::string& path, const std::function<void(const Sink&)>& produce) {
    produce([&](std::string_view bytes) {
        if (file.write(bytes.data(), static_cast<qint64>(bytes.size())) != std::ssize(bytes))
            fail(path, "written", file);
    });
}

} // namespace

std::string displayName(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

std::unique_ptr<QFile> openForReading(const std::string& path) {
    auto file = std::make_unique<QFile>(QString::fromStdString(path));
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == "-" ? file->open(0, mode) : file->open(mode)))
        fail(displayName(path), "read", *file);
    return file;
}

std::string decodeText(std::string_view bytes) {
    const QByteArrayView data(bytes);
    QStringDecoder decoder(QStringConverter::encodingForData(data).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder(data);
    if (decoder.hasError()) {
        const auto line = QStringView(text).left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1;
        throw Error("line " + std::to_string(line), "this is not UTF-8 text. Save the file as UTF-8.");
    }
    return text.toStdString();
}

std::string readTextFile(const std::string& path) {
    const auto file = openForReading(path);
    std::string bytes;
    while (file->size() <= largestTextFile && std::ssize(bytes) <= largestTextFile) {
        const QByteArray piece = file->read(1 << 20);
        if (file->error() != QFile::NoError)
            fail(displayName(path), "read", *file);
        if (piece.isEmpty())
            return at(displayName(path), [&] { return decodeText(bytes); });
        bytes.append(piece.constData(), static_cast<std::size_t>(piece.size()));
    }
    throw Error(displayName(path),
                "is larger than the limit of 512 MB. Keep large sets of records as JSON Lines.");
}

void writeFile(const std::string& path, const std::function<void(const Sink&)>& produce) {
    const QFileInfo target(QString::fromStdString(path));
    // A device or a pipe can't be replaced by renaming.
    if (path == "-" || (target.exists() && !target.isFile() && !target.isDir())) {
        QFile stream(target.filePath());
        const auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
        const std::string name = path == "-" ? "standard output" : path;
        if (!(path == "-" ? stream.open(1, mode) : stream.open(mode)))
            fail(name, "written", stream);
        writeAll(stream, name, produce);
        return;
    }
    QSaveFile file(target.filePath());
    if (!file.open(QIODevice::WriteOnly))
        fail(path, "written", file);
    writeAll(file, path, produce);
    if (!file.flush() || !file.commit())
        fail(path, "written", file);
}

void writeFile(const std::string& path, std::string_view bytes) {
    writeFile(path, [&](const Sink& sink) { sink(bytes); });
}

} // namespace keyloom
