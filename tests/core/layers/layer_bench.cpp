#include "tests/core/layers/layer_bench.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/model_file.h"
#include "core/formats/table_json.h"
#include "core/layers/context.h"
#include "core/layers/describe.h"
#include "core/layers/layers.h"
#include "core/samples/generator.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "tests/support/random_models.h"

#include <QDir>
#include <fmt/core.h>

namespace keyloom::testing {

using layers::Function;

namespace {

Model withSamples(const Model& model) {
    return model.entities[0].samples.empty() ? generateSamples(model, 80, 1).appliedTo(model) : model;
}

} // namespace

Design::Design(std::string moduleName, Model source)
    : name(std::move(moduleName)), model(std::move(source)),
      layer(layers::describeLayer(model, Task::unwatched())) {}

Design Design::named(const std::string& name) {
    return {layers::snakeCase(name),
            loadModel(sourcePath("tests/data/layers/" + name + ".keyloom.json")).model};
}

std::vector<Design> Design::all(unsigned randomOnes) {
    std::vector<Design> designs;
    for (const char* folder : {"resources/examples", "tests/data/published", "tests/data/layers"})
        for (const QFileInfo& file :
             QDir(QString::fromStdString(sourcePath(folder))).entryInfoList({"*.keyloom.json"}))
            designs.emplace_back(
                layers::snakeCase((file.dir().dirName() + ' ' + file.baseName()).toStdString()),
                withSamples(loadModel(file.filePath().toStdString()).model));
    const auto first = static_cast<unsigned>(qEnvironmentVariableIntValue("KEYLOOM_SEED"));
    for (unsigned seed = first + 1; seed <= first + randomOnes; ++seed)
        designs.push_back(random(seed));
    return designs;
}

Design Design::random(unsigned seed) {
    Dice dice(seed);
    Model model = randomModel(dice);
    const std::vector<std::string> changeable{"b", "c", "n", "day", "at", "state", "nick", "note", "hid"};
    for (const Entity& entity : model.entities)
        for (const char* number : {"1", "2"})
            model.patterns.push_back(
                {.name = "change" + entity.name + number,
                 .given = dice.oneIn(2) ? std::vector{dice.pick(changeable)} : std::vector<std::string>(),
                 .update = entity.name,
                 .sets = {dice.pick(changeable)}});
    return {fmt::format("random_{}", seed), std::move(model)};
}

const Function* Design::methodFor(const std::string& pattern) const {
    return findNamed(layer.methods, layers::Context(model).methodNames.at(pattern));
}

const Function& Design::method(const std::string& methodName) const {
    if (const Function* found = findNamed(layer.methods, methodName))
        return *found;
    throw Error(fmt::format("{} has no method {}.", name, methodName));
}

const Function& Design::functionOf(const std::string& entity, const std::string& verb) const {
    std::string constant;
    for (const layers::Section& section : layer.sections) {
        for (const auto& declaration : section.declarations) {
            if (const auto* spec = std::get_if<layers::Constant>(&declaration);
                spec && section.title == entity)
                constant = spec->name;
            const auto* function = std::get_if<Function>(&declaration);
            if (function && section.title == entity && function->name.starts_with(verb))
                return *function;
        }
    }
    // An entity's own methods come after those of the patterns.
    return *std::find_if(layer.methods.rbegin(), layer.methods.rend(), [&](const Function& each) {
        return each.name.starts_with(verb) && each.body.parts[2].parts[1].text == constant;
    });
}

Value valueOf(ValueView outcome) {
    if (!outcome["value"])
        throw Error("It failed.");
    if (!outcome["value"]["M"])
        return fromTypedJson(outcome["value"]);
    // An item's own level does not count towards DynamoDB's limit on nesting.
    Value item = Value::map();
    for (const Field& field : outcome["value"]["M"].fields())
        item.add(field.name, fromTypedJson(field.value));
    return item;
}

OutcomeCheck gives(Value value) {
    return [value = std::move(value)](ValueView outcome) {
        bool isSame = equalValues(valueOf(outcome), value);
        for (const Field& field : value.fields())
            isSame = isSame && (!field.value.is(Type::Number) ||
                                outcome["value"]["M"][field.name]["N"].bytes() == field.value.bytes());
        return isSame ? "" : "It should give " + toJson(toTypedJson(value));
    };
}

OutcomeCheck fails(std::string error) {
    return [error = std::move(error)](ValueView outcome) {
        return outcome["error"].bytes() == error ? "" : "It should fail with " + error;
    };
}

OutcomeCheck succeeds() {
    return [](ValueView outcome) { return outcome["error"] ? "It should succeed." : ""; };
}

LayerBench::LayerBench(LayerLanguage language) : m_language(language) {
    if (language == LayerLanguage::TypeScript)
        QFile::link(QString::fromStdString(nodeModules()), m_folder.filePath("node_modules"));
}

std::string LayerBench::path(const std::string& name) const {
    return m_folder.path().toStdString() + '/' + name;
}

void LayerBench::add(const Design& design) {
    const bool isPython = m_language == LayerLanguage::Python;
    m_files.push_back(design.name + (isPython ? ".py" : ".ts"));
    writeFile(path(m_files.back()),
              (isPython ? exportPython(design.model) : exportTypeScript(design.model)).text);
}

std::vector<std::string> LayerBench::compilerArguments(std::vector<std::string> arguments) const {
    if (m_language == LayerLanguage::TypeScript)
        arguments.insert(arguments.end(),
                         {"--target", "es2022", "--module", "nodenext", "--types", "node", "--skipLibCheck"});
    arguments.insert(arguments.end(), m_files.begin(), m_files.end());
    return arguments;
}

ProgramResult LayerBench::checkTypes(const std::vector<std::string>& more) const {
    std::vector<std::string> arguments{"--strict"};
    if (m_language == LayerLanguage::TypeScript)
        arguments.insert(arguments.end(), {"--noEmit", "--noUncheckedIndexedAccess", "--noImplicitOverride",
                                           "--noUnusedLocals", "--erasableSyntaxOnly"});
    for (const std::string& file : more) {
        arguments.push_back(QFileInfo(QString::fromStdString(file)).fileName().toStdString());
        writeFile(path(arguments.back()), readTextFile(file));
    }
    return runProgram(m_language == LayerLanguage::Python ? "mypy" : "tsc", compilerArguments(arguments),
                      {.folder = path("")});
}

void LayerBench::createTables(const Design& design) {
    if (!m_server)
        m_server = std::make_unique<TestServer>(TestServer::Kind::Moto);
    m_tableNames = Value::map();
    for (Table table : design.model.tables) {
        const std::string deployed = fmt::format("{}-{}-{}", design.name, m_calls.size(), table.name);
        m_tableNames.add(std::exchange(table.name, deployed), ValueView::string(deployed));
        if (const Value answer = m_server->call("CreateTable", createTableRequest(table)); answer["__type"])
            throw Error(toJson(answer));
    }
}

void LayerBench::store(const std::string& table, const std::vector<Value>& items) {
    constexpr std::size_t batchSize = 25;
    for (std::size_t first = 0; first < items.size(); first += batchSize) {
        Value puts = Value::list();
        for (const Value& item : std::span(items).subspan(first, std::min(batchSize, items.size() - first)))
            puts.add(Value::map({{"PutRequest", Value::map({{"Item", toTypedItem(item)}})}}));
        const Value request =
            Value::map({{"RequestItems", Value::map({{m_tableNames[table].bytes(), puts}})}});
        if (const Value answer = m_server->call("BatchWriteItem", request); answer["__type"])
            throw Error(toJson(answer));
    }
}

Value LayerBench::callOf(const Design& design, const Function& function, ValueView argument) const {
    const bool isMethod = findNamed(design.layer.methods, function.name) == &function;
    Value call = Value::map({{"layer", ValueView::string(design.name)},
                             {isMethod ? "method" : "function", ValueView::string(function.name)},
                             {"snakeName", ValueView::string(layers::snakeCase(function.name))},
                             {"members", Value::strings(namesOf(function.members))},
                             {"tableNames", m_tableNames}});
    return function.type || !function.members.empty() ? call.add("argument", toTypedJson(argument)) : call;
}

void LayerBench::expect(const Value& call, OutcomeCheck check) {
    m_calls.emplace_back(call, std::move(check));
}

void LayerBench::expectItems(const Design& design, const std::string& table, std::vector<Value> items) {
    const auto check = [items = std::move(items)](ValueView outcome) -> std::string {
        const Value found = valueOf(outcome);
        for (const Value& item : items) {
            bool isThere = false;
            for (const ValueView each : found.elements())
                isThere = isThere || equalValues(each, item);
            if (!isThere)
                return "The table lacks " + toJson(item);
        }
        return found.count() == items.size() ? ""
                                             : fmt::format("The table should have {} items.", items.size());
    };
    expect(Value::map({{"layer", ValueView::string(design.name)}, {"scan", m_tableNames[table]}}), check);
}

std::string LayerBench::run() {
    const bool isPython = m_language == LayerLanguage::Python;
    RunOptions options{.folder = path("")};
    if (!isPython)
        if (const ProgramResult compiled = runProgram("tsc", compilerArguments({"--noCheck"}), options);
            compiled.status != 0)
            return compiled.output;
    for (const auto& [call, check] : m_calls)
        options.input += toJson(call) + '\n';
    // Without a server, no call sends anything; the port is one that nothing can listen on.
    const std::string endpoint = m_server ? m_server->endpoint() : "http://127.0.0.1:0";
    const ProgramResult result = runProgram(
        isPython ? "python" : "node",
        {sourcePath(isPython ? "tests/tools/drive_layers.py" : "tests/tools/drive_layers.cjs"), endpoint},
        options);
    const QByteArrayList lines = QByteArray::fromStdString(result.output).split('\n');
    if (result.status != 0 || std::cmp_not_equal(lines.size(), m_calls.size() + 1))
        return "The driver stopped: " + result.errors;
    std::string faults;
    for (std::size_t i = 0; i < m_calls.size() && faults.size() < 12'000; ++i) {
        const std::string line = lines[static_cast<qsizetype>(i)].toStdString();
        std::string fault;
        try {
            fault = m_calls[i].second(parseJson(line));
        } catch (const Error& error) {
            fault = error.what();
        }
        if (!fault.empty())
            faults += fmt::format("\n{:.900}\n  call {:.900}\n  gave {:.1500}\n", fault,
                                  toJson(m_calls[i].first), line);
    }
    if (!faults.empty())
        fmt::print(stderr, "{}", faults);
    return faults;
}

void addLanguages() {
    QTest::addColumn<LayerLanguage>("language");
    QTest::newRow("TypeScript") << LayerLanguage::TypeScript;
    QTest::newRow("Python") << LayerLanguage::Python;
}

} // namespace keyloom::testing
