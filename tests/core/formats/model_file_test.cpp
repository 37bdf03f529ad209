#include "core/formats/model_file.h"
#include "core/formats/sample_files.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

RecordSet numbered(std::size_t count, std::int64_t first = 0) {
    RecordSetBuilder records;
    for (std::size_t row = 0; row < count; ++row)
        records.add(Value::map({{"n", Value::integer(first++)}}));
    return records.finish();
}

Model largeModel(std::int64_t first = 0) {
    Model model = modelOf(R"("entities": [{"name": "Ticket", "id": "{n}"}, {"name": "Org", "id": "{n}"}])");
    model.entities[0].samples = numbered(mostInlineSamples + 1, first);
    model.entities[1].samples = numbered(2);
    return model;
}

std::string modelNaming(const std::string& file) {
    return R"({"keyloom": 1, "entities": [{"name": "A", "id": "{n}"}], "samples": {"A": ")" + file + "\"}}";
}

/// While it lives, writing more than this much to a file fails, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &m_before);
        std::signal(SIGXFSZ, m_handler);
    }

private:
    rlimit m_before{};
    void (*m_handler)(int);
};

struct Folder {
    QTemporaryDir root;

    std::string operator/(const std::string& name) const { return root.path().toStdString() + '/' + name; }
    std::string listing() const {
        QStringList names;
        for (QDirIterator files(root.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            names << QDir(root.path()).relativeFilePath(files.next());
        names.sort();
        return names.join(u' ').toStdString();
    }
    void make(const char* name) const { QDir(root.path()).mkpath(QString::fromUtf8(name)); }
};

} // namespace

class ModelFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsLargeSetsBesideTheModel() {
        const Folder folder;
        const std::string path = folder / "desk.keyloom.json";
        for (const int first : {0, 7, 9}) {
            saveModel(largeModel(first), path);
            COMPARE_TEXT(folder.listing(), "desk.keyloom.json desk.samples/Ticket.jsonl");
            VERIFY_CONTAINS(readTextFile(path), R"("Ticket": "desk.samples/Ticket.jsonl")");
            QVERIFY(loadModel(path).model == largeModel(first));
        }
        Model small = largeModel();
        small.entities[0].samples = numbered(3);
        saveModel(small, path);
        COMPARE_TEXT(folder.listing(), "desk.keyloom.json");
        QVERIFY(loadModel(path).model == small);
    }

    void leavesAnUnchangedFileAlone() {
        const Folder folder;
        writeFile(folder / "mine.jsonl", "{ \"n\": 1 }\n");
        writeFile(folder / "a.keyloom.json", modelNaming("mine.jsonl"));
        Model model = loadModel(folder / "a.keyloom.json").model;
        model.name = "Edited";
        saveModel(model, folder / "a.keyloom.json");
        VERIFY_CONTAINS(readTextFile(folder / "a.keyloom.json"), "mine.jsonl");

        model.entities[0].samples = numbered(3000);
        saveModel(model, folder / "a.keyloom.json");
        COMPARE_TEXT(folder.listing(), "a.keyloom.json a.samples/A.jsonl mine.jsonl");
        COMPARE_TEXT(readTextFile(folder / "mine.jsonl"), "{ \"n\": 1 }\n");
    }

    void sparesFilesThatAreNotItsOwn() {
        const Folder folder;
        folder.make("desk.samples");
        writeFile(folder / "desk.samples/Ticket.jsonl", "someone else's");
        saveModel(largeModel(), folder / "desk.keyloom.json");
        writeFile(folder / "copy.keyloom.json", readTextFile(folder / "desk.keyloom.json"));
        saveModel(largeModel(5), folder / "desk.keyloom.json");
        COMPARE_TEXT(readTextFile(folder / "desk.samples/Ticket.jsonl"), "someone else's");
        QVERIFY(loadModel(folder / "copy.keyloom.json").model == largeModel());
        QVERIFY(loadModel(folder / "desk.keyloom.json").model == largeModel(5));
    }

    void takesSamplesAlongToAnotherFolder() {
        const Folder to;
        {
            const Folder from;
            saveModel(largeModel(), from / "desk.keyloom.json");
            saveModel(loadModel(from / "desk.keyloom.json").model, to / "help.keyloom.json");
        }
        QVERIFY(loadModel(to / "help.keyloom.json").model == largeModel());
    }

    void keepsTheOldModelWhenStopped() {
        const Folder folder;
        saveModel(largeModel(), folder / "desk.keyloom.json");
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveModel(largeModel(5), folder / "desk.keyloom.json", task));
        COMPARE_TEXT(folder.listing(), "desk.keyloom.json desk.samples/Ticket.jsonl");
        QVERIFY(loadModel(folder / "desk.keyloom.json").model == largeModel());
    }

    void keepsTheOldModelWhenTheDiskFills() {
        const Folder folder;
        saveModel(largeModel(), folder / "desk.keyloom.json");
        Model changed = largeModel(5);
        changed.description.assign(100'000, 'x');
        // The first stops the sample file, and the second the model's file after it.
        for (const rlim_t bytes : {1000, 50'000}) {
            const std::string error = errorOf([&] {
                const FileSizeLimit limit(bytes);
                saveModel(changed, folder / "desk.keyloom.json");
            });
            VERIFY_CONTAINS(error + '.',
                            bytes == 1000 ? "jsonl: can't be written" : "json: can't be written");
            COMPARE_TEXT(folder.listing(), "desk.keyloom.json desk.samples/Ticket.jsonl");
            QVERIFY(loadModel(folder / "desk.keyloom.json").model == largeModel());
        }
    }

    void staysInItsFolder() {
        const Folder folder;
        folder.make("in");
        writeFile(folder / "out.jsonl", "{}\n");
        QVERIFY(QFile::link(folder.root.filePath("out.jsonl"), folder.root.filePath("in/link.jsonl")));
        for (const std::string& file :
             {std::string("../out.jsonl"), folder / "out.jsonl", std::string("link.jsonl")}) {
            writeFile(folder / "in/a.keyloom.json", modelNaming(file));
            VERIFY_CONTAINS(errorOf([&] { loadModel(folder / "in/a.keyloom.json"); }),
                            "is outside the model's folder");
        }
        QVERIFY(QFile::link(folder.root.path(), folder.root.filePath("in/a.samples")));
        VERIFY_CONTAINS(errorOf([&] { saveModel(largeModel(), folder / "in/a.keyloom.json"); }),
                        "leads outside");
    }

    void namesAMissingOrBrokenFile() {
        const Folder folder;
        writeFile(folder / "a.keyloom.json", modelNaming("a.jsonl"));
        VERIFY_CONTAINS(errorOf([&] { loadModel(folder / "a.keyloom.json"); }),
                        "$.samples.A: there is no file \"a.jsonl\"");
        writeFile(folder / "a.jsonl", "{}\n{\"n\":");
        VERIFY_CONTAINS(errorOf([&] { loadModel(folder / "a.keyloom.json"); }), "a.jsonl: line 2");
    }

    void makesSafeFileNames() {
        COMPARE_TEXT(sampleFileName("Größe 2"), "Größe 2.jsonl");
        COMPARE_TEXT(sampleFileName("../a:b"), "%2E.%2Fa%3Ab.jsonl");
        COMPARE_TEXT(sampleFileName("Con"), "%43on.jsonl");
        const std::string longName(300, 'x');
        QVERIFY(sampleFileName(longName).size() < 255);
        QVERIFY(sampleFileName(longName) != sampleFileName(longName + 'y'));
    }

    void readsADataFolder() {
        const Folder folder;
        VERIFY_CONTAINS(errorOf([&] { withDataFolder(largeModel(), folder / ""); }), "such as Ticket.jsonl");
        writeDataFolder(largeModel(5), folder / "data");
        QVERIFY(withDataFolder(largeModel(), folder / "data") == largeModel(5));
    }
};

KEYLOOM_TEST(ModelFileTest)
#include "model_file_test.moc"
