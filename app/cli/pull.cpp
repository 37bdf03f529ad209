#include "core/remote/pull.h"
#include "app/cli/endpoint_arguments.h"
#include "app/cli/remote_output.h"
#include "core/formats/model_file.h"

namespace keyloom::cli {
namespace {

class PullCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.required("TABLE", m_table, "The live table's name");
        m_endpoint.declare(arguments);
        arguments.option("--items", m_items, "The most items to read, which become the model's samples");
        arguments.option("-o,--output", m_output, "Write the model to this file");
    }

    Status run() override {
        Progress progress("Connecting");
        Client client(m_endpoint.resolve(), progress.task());
        const Pulled pulled = pullTable(client, m_table, m_items, narratorOf(progress));
        progress.relabel({});
        saveModel(pulled.model, m_output, progress.task());
        printNote(pulled.summary);
        for (const InferenceNote& note : pulled.notes)
            (note.isWarning ? printWarning : printNote)(note.text);
        return Status::Fine;
    }

private:
    std::string m_table;
    EndpointArguments m_endpoint;
    std::uint64_t m_items = usualPulledItems;
    std::string m_output = "-";
};

const Registration<PullCommand> registration("pull",
                                             "Make a model from a live table and a sample of its items");

} // namespace
} // namespace keyloom::cli
