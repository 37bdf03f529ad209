#include "core/remote/verify.h"
#include "app/cli/endpoint_arguments.h"
#include "app/cli/model_input.h"
#include "app/cli/remote_output.h"
#include "core/dynamo/json.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

std::string asText(const Endpoint& endpoint, const Verification& result) {
    std::string text = fmt::format("{} in {}\n", endpoint.url, endpoint.region);
    for (const auto& [heading, remarks] :
         {std::pair("Tables", &result.tables), std::pair("Items", &result.items),
          std::pair("Read patterns", &result.patterns)}) {
        if (!remarks->empty())
            text += '\n' + styled(Style::Bold, heading) + '\n';
        for (const Remark& remark : *remarks)
            text += remarkText(remark);
    }
    return text + '\n' + result.summary() + '\n';
}

std::string asJson(const Endpoint& endpoint, const Verification& result) {
    return toJson(destinationJson(endpoint)
                      .add("itemsRead", Value::integer(static_cast<std::int64_t>(result.itemsRead)))
                      .add("complete", ValueView::boolean(result.isComplete))
                      .add("tables", toJsonList(result.tables))
                      .add("items", toJsonList(result.items))
                      .add("patterns", toJsonList(result.patterns))) +
           '\n';
}

class VerifyCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declareWithData(arguments);
        m_endpoint.declare(arguments);
        arguments.option("--items", m_options.mostItems, "How many items of each table to read; 0 for all");
        arguments.option("--calls", m_options.calls, "How many different calls of each read pattern to make");
        arguments.choice("--format", m_format, {"text", "json"}, "How to write the report");
    }

    Status run() override {
        const Model model = m_model.load();
        Progress progress("Connecting");
        Client client(m_endpoint.resolve(), progress.task());
        const Verification result = verify(client, model, m_options, narratorOf(progress));
        progress.relabel({});
        print(m_format == "json" ? asJson(client.endpoint(), result) : asText(client.endpoint(), result));
        return result.count(Remark::Level::Error) > 0 ? Status::Faults : Status::Fine;
    }

private:
    ModelInput m_model;
    EndpointArguments m_endpoint;
    VerifyOptions m_options;
    std::string m_format;
};

const Registration<VerifyCommand>
    registration("verify", "Hold live tables, their items and every read against the model");

} // namespace
} // namespace keyloom::cli
