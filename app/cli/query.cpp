#include "app/cli/model_input.h"
#include "app/cli/named_values.h"
#include "app/cli/terminal.h"
#include "core/dynamo/json.h"
#include "core/plan/example_parameters.h"
#include "core/plan/parameters.h"
#include "core/planner/trial.h"
#include "core/query/api_request.h"
#include "core/query/api_response.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

void addItems(Value& json, const QueryEngine& engine, const std::optional<ReadRequest>& request,
              const ReadResult& result) {
    Value items = Value::list();
    for (const ReadRow& row : result.returned)
        items.add(engine.itemFor(*request, row.id));
    json.add("items", items)
        .add("scannedCount", Value::integer(static_cast<std::int64_t>(result.scannedCount())))
        .add("readUnits", Value::real(result.readUnits));
}

std::string trialAsJson(const QueryEngine& engine, const Trial& trial, bool sharded) {
    Value requests = Value::list();
    for (const ReadRequest& request : trial.requests)
        requests.add(requestToApi(engine.chart(), request));
    Value json = Value::map({{"operation", ValueView::string(operationName(trial.requests[0].operation))},
                             {"params", trial.parameters}});
    json.add(sharded ? "requests" : "request", sharded ? ValueView(requests) : requests.element(0));
    addItems(json, engine, trial.requests[0], trial.result);
    Value followUps = Value::list();
    for (const FollowUp& followUp : trial.followUps) {
        Value each = Value::map({{"pattern", ValueView::string(followUp.pattern)},
                                 {"calls", Value::integer(static_cast<std::int64_t>(followUp.calls))}});
        addItems(each, engine, followUp.request, followUp.result);
        followUps.add(each);
    }
    if (!trial.followUps.empty())
        json.add("then", followUps);
    return toJson(json) + '\n';
}

std::string itemsAsText(const QueryEngine& engine, const std::optional<ReadRequest>& request,
                        const ReadResult& result) {
    std::vector<std::vector<std::string>> rows(1);
    for (const ReadRow& row : result.returned) {
        const Value item = engine.itemFor(*request, row.id);
        for (const Field& field : item.fields())
            addOnce(rows[0], field.name);
        std::vector<std::string> cells;
        for (const std::string& name : rows[0])
            cells.push_back(item[name] ? shortened(toDisplayText(item[name])) : "");
        rows.push_back(std::move(cells));
    }
    const std::string counts =
        fmt::format("{} returned, {} read, {} read units", counted(result.returned.size(), "item"),
                    result.scannedCount(), result.readUnits);
    return (result.returned.empty() ? "" : '\n' + tableText(std::move(rows))) + '\n' +
           styled(Style::Dim, counts) + '\n';
}

std::string trialAsText(const QueryEngine& engine, const PlannedPattern& planned, const Trial& trial) {
    std::string text = styled(Style::Bold, printable(planned.summary)) + '\n';
    if (!trial.keyCondition.empty())
        text += "  " + printable(trial.keyCondition) + '\n';
    if (!trial.filter.empty())
        text += "  filter " + printable(trial.filter) + '\n';
    text += itemsAsText(engine, trial.requests[0], trial.result);
    for (const FollowUp& followUp : trial.followUps)
        text += fmt::format("\n{}, {}\n", styled(Style::Bold, "then " + printable(followUp.pattern)),
                            counted(followUp.calls, "call")) +
                itemsAsText(engine, followUp.request, followUp.result);
    return text;
}

class QueryCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declareWithData(arguments);
        arguments.option("PATTERN", m_pattern, "The read pattern or link to run");
        arguments.repeated("--param", m_parameters,
                           "NAME=VALUE; one left out comes from the example or a sample");
        arguments.option("--requests", m_requests,
                         "Answer this file of DynamoDB API calls, one a line; - is standard input");
        arguments.choice("--format", m_format, {"text", "json"}, "For a pattern's result");
    }

    Status run() override {
        if (m_pattern.empty() == m_requests.empty() || (m_pattern.empty() && !m_parameters.empty()))
            throw Error("Give either a PATTERN with its parameters, or --requests FILE.");
        if (m_input.path == "-" && m_requests == "-")
            throw Error("The model and the requests can't both come from standard input.");
        const Model model = m_input.load();
        const ItemStore store = storeOf(model);
        const QueryEngine engine(store);
        if (m_requests.empty())
            return at(displayName(m_input.path), [&] { return runPattern(model, engine); });
        const std::string calls = readTextFile(m_requests);
        Progress progress("Answering");
        answerCalls(engine, calls, print, progress.task());
        return Status::Fine;
    }

private:
    static ItemStore storeOf(const Model& model) {
        Progress progress("Keying the samples");
        return {model, std::make_shared<Chart>(flatten(model)), nullptr, progress.task()};
    }

    Value chosenParameters(const Meaning& meaning) const {
        Value chosen = Value::map();
        for (const auto& [name, text] : namedValues(m_parameters))
            chosen.add(name, parameterFromText(meaning, name, text));
        return chosen;
    }

    Status runPattern(const Model& model, const QueryEngine& engine) const {
        const std::vector<PlannedPattern> chain = planChain(model, engine.chart(), m_pattern);
        if (const PlannedPattern& last = chain.back(); !last.canRun()) {
            printError(fmt::format("{}: {}: {}", displayName(m_input.path), last.name, last.fault()));
            return Status::Faults;
        }
        const PlannedPattern& planned = chain.front();
        const Value chosen = chosenParameters(*planned.meaning);
        const Value parameters =
            exampleParameters(engine.store(), *planned.meaning, planned.pattern.example, chosen);
        for (const Field& field : parameters.fields())
            if (!chosen[field.name])
                printNote(
                    fmt::format("No --param {} was given, so it is {}.", field.name, excerpt(field.value)));
        const Trial trial = at(planned.name, [&] { return tryPattern(engine, planned, parameters, chain); });
        print(m_format == "json" ? trialAsJson(engine, trial, !planned.plan->shards.empty())
                                 : trialAsText(engine, planned, trial));
        if (!planned.plan->handWritten)
            return Status::Fine;
        if (const AnswerDifference difference = compareWithMeaning(engine, planned, trial);
            !difference.isEmpty())
            printWarning(fmt::format("The plan of {} {}.", planned.name, inWords(difference)));
        return Status::Fine;
    }

    ModelInput m_input;
    std::string m_pattern;
    std::vector<std::string> m_parameters;
    std::string m_requests;
    std::string m_format;
};

const Registration<QueryCommand> registration("query",
                                              "Run an access pattern, or DynamoDB API calls, on the samples");

} // namespace
} // namespace keyloom::cli
