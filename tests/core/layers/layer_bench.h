#pragma once

#include "core/layers/code.h"
#include "tests/support/programs.h"
#include "tests/support/test_server.h"

#include <QTemporaryDir>

// Runs generated data layers through tests/tools/drive_layers.*, many in one process.
namespace keyloom::testing {

struct Design {
    /// Of its module.
    std::string name;
    Model model;
    layers::Layer layer;

    Design(std::string moduleName, Model source);
    /// From tests/data/layers.
    static Design named(const std::string& name);
    /// The bundled examples, the published designs, those of tests/data/layers, and some random ones.
    static std::vector<Design> all(unsigned randomOnes = 0);
    static Design random(unsigned seed);

    /// Null if the pattern is left out.
    const layers::Function* methodFor(const std::string& pattern) const;
    const layers::Function& method(const std::string& methodName) const;
    /// Those of an entity: its `keyOf…` and `itemOf…` functions, and its `put…` and `delete…` methods.
    const layers::Function& functionOf(const std::string& entity, const std::string& verb) const;
};

enum class LayerLanguage { TypeScript, Python };

/// Why an outcome is wrong, or nothing. An outcome has `value`, in DynamoDB JSON, or else `error`, the name
/// of a class, and `message`; and `requests`, the names of the operations sent.
using OutcomeCheck = std::function<std::string(ValueView outcome)>;
OutcomeCheck gives(Value value);
OutcomeCheck fails(std::string error);
OutcomeCheck succeeds();
/// Throws an Error if there is none.
Value valueOf(ValueView outcome);

class LayerBench {
public:
    explicit LayerBench(LayerLanguage language);

    /// Writes its layer into the folder.
    void add(const Design& design);
    /// `tsc --strict` or `mypy --strict` on all layers, and on these files of code that uses them.
    ProgramResult checkTypes(const std::vector<std::string>& more = {}) const;

    /// Starts moto if need be, and makes the tables that the design's later calls use.
    void createTables(const Design& design);
    void store(const std::string& table, const std::vector<Value>& items);

    /// A call may be given `options`, `pageSize`, `unlimited`, a `cursor` to try first, or another call that
    /// is made `meanwhile`, between its reads and its write.
    Value callOf(const Design& design, const layers::Function& function, ValueView argument) const;
    void expect(const Value& call, OutcomeCheck check);
    /// In any order.
    void expectItems(const Design& design, const std::string& table, std::vector<Value> items);

    /// Makes the calls in order. Returns a paragraph for each of the first few that went wrong.
    std::string run();
    std::size_t calls() const { return m_calls.size(); }

private:
    std::string path(const std::string& name) const;
    std::vector<std::string> compilerArguments(std::vector<std::string> arguments) const;

    LayerLanguage m_language;
    QTemporaryDir m_folder;
    std::vector<std::string> m_files;
    std::unique_ptr<TestServer> m_server;
    Value m_tableNames = Value::map();
    std::vector<std::pair<Value, OutcomeCheck>> m_calls;
};

/// The rows of a test that is run for each language.
void addLanguages();

} // namespace keyloom::testing

Q_DECLARE_METATYPE(keyloom::testing::LayerLanguage)
