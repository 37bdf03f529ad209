#include "core/formats/sample_files.h"

#include "core/dynamo/json.h"
#include "core/formats/records/record_reader.h"
#include "core/formats/records/record_writer.h"
#include "core/keys/template_renderer.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t longestName = 200;

/// Takes the records of a set one after another, to compare them with others.
class RecordMatcher {
public:
    explicit RecordMatcher(const RecordSet& records) : m_blocks(records.blocks()) {}

    bool finished() const { return m_block == m_blocks.size(); }

    bool matches(const RecordBlock& other) {
        bool sameNames = false;
        for (std::size_t row = 0; row < other.size(); ++row) {
            if (finished())
                return false;
            const RecordBlock& own = *m_blocks[m_block];
            if (row == 0 || m_row == 0)
                sameNames = own.names == other.names;
            if (!(sameNames && (*own.rows)[m_row] == (*other.rows)[row]) &&
                toJson(own[m_row].toValue()) != toJson(other[row].toValue()))
                return false;
            if (++m_row == own.size()) {
                ++m_block;
                m_row = 0;
            }
        }
        return true;
    }

private:
    const std::vector<RecordBlockPtr>& m_blocks;
    std::size_t m_block = 0;
    std::size_t m_row = 0;
};

void forEachBlock(const std::string& path, Task& task,
                  const std::function<void(const RecordBlockPtr&)>& visit) {
    RecordReader reader(RecordSource::file(path), {}, {.format = RecordFormat::JsonLines}, task);
    reader.read([](RecordBatch&) {},
                [&](RecordBatch& batch) {
                    if (!batch.badRows.empty())
                        throw Error(path, batch.badRows[0].text());
                    std::ranges::for_each(batch.blocks, visit);
                    return true;
                });
}

} // namespace

std::string sampleFileName(const std::string& entity) {
    static const QRegularExpression device(QStringLiteral(R"(^(con|prn|aux|nul|com\d|lpt\d) *(\.|$))"),
                                           QRegularExpression::CaseInsensitiveOption);
    const bool startsBadly =
        entity.starts_with('.') || device.match(QString::fromStdString(entity)).hasMatch();
    std::string name;
    for (const std::string& character : charactersOf(entity)) {
        const auto byte = static_cast<unsigned char>(character[0]);
        const bool isUnsafe =
            byte < 0x20 || character.find_first_of(R"(/\:*?"<>|%~)") == 0 || (name.empty() && startsBadly);
        name += isUnsafe ? fmt::format("%{:02X}", byte) : character;
        if (name.size() > longestName)
            return fmt::format("{}~{:x}.jsonl", name, shardOf(entity, 0xFFFF'FFFF));
    }
    return (name.empty() ? "~" : name) + ".jsonl";
}

RecordSet readSampleFile(const std::string& path, Task& task) {
    RecordSetBuilder records;
    forEachBlock(path, task, [&](const RecordBlockPtr& block) { records.add(block); });
    return records.finish();
}

bool sampleFileHolds(const std::string& path, const RecordSet& records, Task& task) {
    RecordMatcher matcher(records);
    try {
        forEachBlock(path, task, [&](const RecordBlockPtr& block) {
            if (!matcher.matches(*block))
                throw Error(path, "holds other records.");
        });
        return matcher.finished();
    } catch (const Error&) {
        return false;
    }
}

void writeDataFolder(const Model& model, const std::string& folder, Task& task) {
    if (!QDir().mkpath(QString::fromStdString(folder)))
        throw Error(folder, "can't be made as a folder. Choose another.");
    for (const Entity& entity : model.entities)
        exportRecords(entity.samples, {}, folder + '/' + sampleFileName(entity.name), task);
}

} // namespace keyloom
