#include "core/formats/model_file.h"

#include "core/dynamo/json.h"
#include "core/formats/records/record_writer.h"
#include "core/formats/sample_files.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/lists.h"

#include <QDir>
#include <QScopeGuard>
#include <fmt/core.h>

#include <filesystem>

namespace keyloom {
namespace {

/// An entity's samples, or the literal items of the table at a position.
struct Owner {
    std::string name;
    std::optional<std::size_t> table;
    bool operator==(const Owner&) const = default;
};

struct SampleFile {
    Owner owner;
    /// From the model's folder.
    std::string path;
};
using SampleFiles = std::vector<SampleFile>;

QString toQt(const std::string& text) {
    return QString::fromStdString(text);
}

/// The folder that a model file is in, which is as far as its paths may lead.
class ModelFolder {
public:
    explicit ModelFolder(const std::string& modelPath) : m_model(toQt(modelPath)) {
        if (m_model.exists())
            m_model.setFile(m_model.canonicalFilePath());
        m_folder.setPath(m_model.absoluteDir().canonicalPath());
    }

    std::string pathOf(const std::string& relative) const {
        return m_folder.filePath(toQt(relative)).toStdString();
    }
    bool isTaken(const std::string& relative) const {
        return info(relative).exists() || info(relative).isSymLink();
    }
    bool isFile(const std::string& relative) const { return info(relative).isFile(); }

    /// Symbolic links are followed.
    bool encloses(const std::string& relative) const {
        const QString real = info(relative).canonicalFilePath();
        const QString way =
            m_folder.relativeFilePath(real.isEmpty() ? info(relative).absoluteFilePath() : real);
        return QDir::isRelativePath(toQt(relative)) && QDir::isRelativePath(way) &&
               !(way + u'/').startsWith(u"../");
    }

    /// "desk.samples", for desk.keyloom.json.
    std::string samplesFolder() const {
        const QString name = m_model.completeBaseName();
        return (name.endsWith(u".keyloom") ? name.chopped(8) : name).toStdString() + ".samples";
    }

    void makeSamplesFolder() const {
        if (!encloses(samplesFolder()))
            throw Error(pathOf(samplesFolder()),
                        "leads outside the model's folder. Remove the link, or save elsewhere.");
        if (!QFileInfo::exists(m_model.absolutePath()) || !m_folder.mkpath(toQt(samplesFolder())))
            throw Error(m_model.filePath().toStdString(),
                        "can't be written: the folder " + samplesFolder() + " can't be made beside it.");
    }

    /// Whether the file is in the samples folder itself, and no copy of the model beside it names it too.
    bool ownsAlone(const std::string& relative) const {
        if (info(relative).isSymLink() ||
            QFileInfo(info(relative).canonicalFilePath()).absolutePath() != toQt(pathOf(samplesFolder())))
            return false;
        const QByteArray mention = QByteArray::fromStdString(toJson(ValueView::string(relative)));
        return std::ranges::none_of(
            m_folder.entryInfoList({QStringLiteral("*.keyloom*")}, QDir::Files), [&](const QFileInfo& other) {
                QFile file(other.filePath());
                return file.open(QIODevice::ReadOnly) && file.readAll().contains(mention);
            });
    }

    void remove(const std::string& relative) const {
        QFile::remove(toQt(pathOf(relative)));
        m_folder.rmdir(toQt(samplesFolder()));
    }

    /// Gives the file a second name, if that is free and the file system can.
    bool link(const std::string& relative, const std::string& second) const {
        std::error_code failure;
        std::filesystem::create_hard_link(info(relative).filesystemFilePath(),
                                          info(second).filesystemFilePath(), failure);
        return !failure;
    }

private:
    QFileInfo info(const std::string& relative) const { return QFileInfo(toQt(pathOf(relative))); }

    QFileInfo m_model;
    QDir m_folder;
};

SampleFiles sampleFilesOf(ValueView json) {
    SampleFiles files;
    for (const Field& field : json["samples"].fields())
        if (field.value.is(Type::String))
            files.push_back({{std::string(field.name)}, field.value.text()});
    std::size_t position = 0;
    for (const ValueView table : json["tables"].elements()) {
        if (table["items"].is(Type::String))
            files.push_back({{table["name"].text(), position}, table["items"].text()});
        ++position;
    }
    return files;
}

/// With each file's path in the place of its records, or else with empty lists there.
Value withFileEntries(Value json, const SampleFiles& files, bool asPaths) {
    for (const auto& [owner, path] : files) {
        const ValueView entry = asPaths ? ValueView::string(path) : ValueView(Type::List, {});
        if (!owner.table) {
            json.set("samples", Value(json["samples"]).set(owner.name, entry));
            continue;
        }
        Value tables = Value::list();
        for (const ValueView table : json["tables"].elements())
            tables.add(Value(table).set("items", tables.count() == owner.table ? entry : table["items"]));
        json.set("tables", tables);
    }
    return json;
}

RecordSet& recordsOf(Model& model, const Owner& owner) {
    if (owner.table)
        return model.tables[*owner.table].items;
    if (Entity* entity = findNamed(model.entities, owner.name))
        return entity->samples;
    if (!findNamed(model.straySamples, owner.name))
        model.straySamples.push_back({owner.name});
    return findNamed(model.straySamples, owner.name)->content;
}

std::vector<Owner> ownersIn(const Model& model) {
    std::vector<Owner> owners;
    for (const Entity& entity : model.entities)
        addOnce(owners, Owner{entity.name});
    for (const Named<RecordSet>& stray : model.straySamples)
        addOnce(owners, Owner{stray.name});
    for (std::size_t table = 0; table < model.tables.size(); ++table)
        owners.push_back({model.tables[table].name, table});
    return owners;
}

bool fitsInline(const Owner& owner, const RecordSet& records) {
    if (!owner.table)
        return records.size() <= mostInlineSamples;
    std::size_t bytes = 0;
    for (const RecordBlockPtr& block : records.blocks())
        for (std::size_t row = 0; row < block->size(); ++row)
            bytes += (*block->rows)[row].size();
    return bytes <= mostInlineItemBytes;
}

RecordSet readListedFile(const std::string& modelPath, const std::string& relative, Task& task) {
    if (modelPath == "-")
        throw Error("sample files lie beside a model's file. Give the model's path.");
    const ModelFolder folder(modelPath);
    if (!folder.encloses(relative))
        throw Error('"' + relative +
                    "\" is outside the model's folder. Move it there, and give its path from there.");
    if (!folder.isFile(relative))
        throw Error("there is no file \"" + relative +
                    "\" beside the model. Put it back, or remove this entry.");
    return readSampleFile(folder.pathOf(relative), task);
}

/// Those that the file about to be replaced names.
SampleFiles savedSampleFiles(const std::string& path, const ModelFolder& folder) {
    try {
        SampleFiles files = sampleFilesOf(parseJson(readTextFile(path)));
        std::erase_if(files, [&](const auto& file) {
            return !folder.encloses(file.path) || !folder.isFile(file.path);
        });
        return files;
    } catch (const Error&) {
        return {};
    }
}

std::string textWithFiles(Model model, const SampleFiles& files) {
    // One record keeps each entry's place among the samples.
    const Value placeholder = Value::map();
    for (const auto& file : files)
        recordsOf(model, file.owner) = RecordSet::of({&placeholder, 1});
    return modelJsonToText(withFileEntries(modelToJson(model), files, true));
}

/// New records go to new files, so replacing the model's own file is the one step that commits.
class Save {
public:
    Save(Model model, const std::string& path, Task& task)
        : m_model(std::move(model)), m_path(path), m_folder(path), m_task(task),
          m_old(savedSampleFiles(path, m_folder)) {}

    void run() {
        const auto cleanUp = qScopeGuard([&] {
            for (const std::string& file : m_uncommitted)
                m_folder.remove(file);
        });
        for (const Owner& owner : ownersIn(m_model))
            place(owner, recordsOf(m_model, owner));
        m_task.throwIfCancelled();
        commit();
        for (const auto& file : m_old)
            if (!isListed(file.path) && m_folder.ownsAlone(file.path))
                m_folder.remove(file.path);
        restoreNames();
    }

private:
    std::string usualPath(const Owner& owner, const std::string& suffix = {}) const {
        return m_folder.samplesFolder() + '/' +
               sampleFileName(owner.name + (owner.table ? ".items" : "") + suffix);
    }

    bool isListed(const std::string& file) const {
        return std::ranges::any_of(m_files, [&](const auto& listed) {
            return QFileInfo(toQt(m_folder.pathOf(listed.path))) == QFileInfo(toQt(m_folder.pathOf(file)));
        });
    }

    void place(const Owner& owner, const RecordSet& records) {
        if (const auto old = std::ranges::find(m_old, owner, &SampleFile::owner);
            old != m_old.end() && sampleFileHolds(m_folder.pathOf(old->path), records, m_task)) {
            m_files.push_back(*old);
            return;
        }
        if (fitsInline(owner, records))
            return;
        m_folder.makeSamplesFolder();
        std::string file = usualPath(owner);
        for (int number = 2; m_folder.isTaken(file); ++number)
            file = usualPath(owner, '.' + std::to_string(number));
        m_uncommitted.push_back(file);
        exportRecords(records, {}, m_folder.pathOf(file), m_task);
        m_files.push_back({owner, file});
    }

    void commit() {
        writeFile(m_path, textWithFiles(m_model, m_files));
        m_written = std::exchange(m_uncommitted, {});
    }

    /// Takes back the names that the old files held, so that version control sees a change and not a move.
    void restoreNames() {
        std::vector<std::string> spare;
        for (auto& file : m_files) {
            if (contains(m_written, file.path) && m_folder.link(file.path, usualPath(file.owner))) {
                spare.push_back(std::exchange(file.path, usualPath(file.owner)));
                m_uncommitted.push_back(file.path);
            }
        }
        try {
            if (!spare.empty())
                commit();
        } catch (const Error&) {
            // The model is saved already, with the other names.
            return;
        }
        for (const std::string& file : spare)
            m_folder.remove(file);
    }

    Model m_model;
    std::string m_path;
    ModelFolder m_folder;
    Task& m_task;
    SampleFiles m_old;
    SampleFiles m_files;
    std::vector<std::string> m_uncommitted;
    std::vector<std::string> m_written;
};

} // namespace

LoadedModel loadModel(const std::string& path, Task& task) {
    const std::string text = readTextFile(path);
    return modelFromFileJson(at(displayName(path), [&] { return parseJson(text); }), path, task);
}

LoadedModel modelFromFileJson(ValueView json, const std::string& path, Task& task) {
    task.throwIfCancelled();
    return at(displayName(path), [&] {
        const SampleFiles files = sampleFilesOf(json);
        if (files.empty())
            return modelFromJson(json);
        LoadedModel loaded = modelFromJson(withFileEntries(Value(json), files, false));
        for (const SampleFile& file : files)
            recordsOf(loaded.model, file.owner) =
                at(file.owner.table ? fmt::format("$.tables[{}].items", *file.owner.table)
                                    : "$.samples." + file.owner.name,
                   [&] { return readListedFile(path, file.path, task); });
        return loaded;
    });
}

Model withDataFolder(Model model, const std::string& folder, Task& task) {
    if (!QFileInfo(toQt(folder)).isDir())
        throw Error(folder, "there is no such folder.");
    bool foundAny = false;
    for (Entity& entity : model.entities) {
        const std::string path = folder + '/' + sampleFileName(entity.name);
        const bool found = QFileInfo::exists(toQt(path));
        entity.samples = found ? readSampleFile(path, task) : RecordSet();
        foundAny = foundAny || found;
    }
    if (!foundAny && !model.entities.empty())
        throw Error(folder, "has no file named after an entity, such as " +
                                sampleFileName(model.entities[0].name) + '.');
    return model;
}

void saveModel(const Model& model, const std::string& path, Task& task) {
    // Nothing can lie beside a pipe or a device.
    if (const QFileInfo target(toQt(path)); path == "-" || (target.exists() && !target.isFile()))
        writeFile(path, modelToText(model));
    else
        Save(model, path, task).run();
}

} // namespace keyloom
