#include "app/cli/model_input.h"
#include "app/cli/terminal.h"
#include "core/formats/sample_files.h"
#include "core/samples/generator.h"
#include "core/support/text.h"

namespace keyloom::cli {
namespace {

class Generate : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declare(arguments);
        arguments.option("--items", m_total, "About how many records to make in all");
        arguments.option("--seed", m_seed, "The same seed gives the same records");
        arguments.required("-o,--output", m_folder, "The folder for the ENTITY.jsonl files");
    }

    Status run() override {
        const Model given = m_model.load();
        const GeneratedSamples generated =
            generateSamples(given, m_total, m_seed, Progress("Generating records").task());
        const Model model = generated.appliedTo(given);
        writeDataFolder(model, m_folder, Progress("Writing " + m_folder).task());

        std::vector<std::vector<std::string>> rows;
        rows.reserve(model.entities.size());
        for (const Entity& entity : model.entities)
            rows.push_back({printable(m_folder + '/' + sampleFileName(entity.name)),
                            counted(entity.samples.size(), "record")});
        print(alignedColumns(rows));
        std::ranges::for_each(generated.notes, printWarning);
        const bool leftOneOut = std::ranges::any_of(generated.records, &RecordSet::empty);
        return leftOneOut && !generated.notes.empty() ? Status::Faults : Status::Fine;
    }

private:
    ModelInput m_model;
    std::uint64_t m_total = 1000;
    std::uint64_t m_seed = 1;
    std::string m_folder;
};

const Registration<Generate> registration("generate", "Make consistent sample records for every entity");

} // namespace
} // namespace keyloom::cli
