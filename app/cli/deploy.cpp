#include "core/remote/deploy.h"
#include "app/cli/endpoint_arguments.h"
#include "app/cli/model_input.h"
#include "app/cli/remote_output.h"
#include "core/dynamo/json.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

class DeployCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declareWithData(arguments);
        m_endpoint.declare(arguments);
        arguments.flag("--samples", m_samples, "Also write the sample items, into tables that are empty");
        arguments.flag("--dry-run", m_dryRun, "Say what would be done, and change nothing");
        arguments.choice("--format", m_format, {"text", "json"}, "How to say what was done");
    }

    Status run() override {
        if (!m_model.dataFolder.empty() && !m_samples)
            throw Error("--data names records to write, so add --samples.");
        const Model model = m_model.load();
        Progress progress("Connecting");
        Client client(m_endpoint.resolve(), progress.task());
        const std::string account = client.account();
        progress.relabel({});
        if (isJson())
            printNote(fmt::format("Account {}, region {}, endpoint {}", account.empty() ? "unknown" : account,
                                  client.endpoint().region, client.endpoint().url));
        else
            print(destinationText(client.endpoint(), account) + '\n');

        const Deployment deployment = planDeployment(client, model, m_samples, narratorOf(progress));
        const auto show = [&](const Remark& remark) {
            progress.relabel({});
            if (!isJson())
                print(remarkText(remark));
        };
        std::ranges::for_each(deployment.remarks, show);
        std::vector<Remark> steps;
        const auto record = [&](const Remark& step) { show(steps.emplace_back(step)); };
        const bool applies = !m_dryRun && !deployment.isRefused();
        if (applies)
            deploy(client, model, deployment, narratorOf(progress), record);
        else
            std::ranges::for_each(deployment.plan(), record);

        progress.relabel({});
        if (isJson())
            print(toJson(destinationJson(client.endpoint())
                             .add("account", account.empty() ? Value::null() : Value::string(account))
                             .add("applied", ValueView::boolean(applies))
                             .add("steps", toJsonList(steps))
                             .add("remarks", toJsonList(deployment.remarks))) +
                  '\n');
        if (deployment.isRefused())
            printError("Nothing was changed. " + deployment.refusal());
        else if (!isJson() && (m_dryRun || steps.empty()))
            print(steps.empty() ? "\nThere is nothing to do.\n"
                                : "\nThis was a dry run, so nothing was changed.\n");
        return deployment.isRefused() ? Status::Faults : Status::Fine;
    }

private:
    bool isJson() const { return m_format == "json"; }

    ModelInput m_model;
    EndpointArguments m_endpoint;
    bool m_samples = false;
    bool m_dryRun = false;
    std::string m_format;
};

const Registration<DeployCommand>
    registration("deploy", "Create the model's tables and indexes at a DynamoDB endpoint");

} // namespace
} // namespace keyloom::cli
