#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/formats/dumps/item_dump.h"
#include "core/formats/formats.h"
#include "core/formats/model_file.h"
#include "core/infer/infer.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/same_file.h"
#include "core/support/text.h"

namespace keyloom::cli {
namespace {

class ImportCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.required("FILE", m_path, "The file to import; its format is recognised by content");
        arguments.repeated("--items", m_dumps, "Add the items of a Scan, a batch request or an export to S3");
        arguments.option("--table", m_table,
                         "The table for --items; by default the one whose keys they have");
        arguments.option("-o,--output", m_output, "Write the model to this file");
        arguments.flag("--no-infer", m_keepItems, "Keep the items literal, and infer no entities from them");
    }

    Status run() override {
        refuseToReplace(m_path, m_output);
        if (!m_table.empty() && m_dumps.empty())
            throw Error("--table says where --items go. Give both, or neither.");
        OpenedFile file = [&] {
            Progress progress("Importing");
            return openFile(m_path, progress.task());
        }();
        for (const std::string& warning : file.warnings)
            printWarning(displayName(m_path) + ": " + warning);
        for (const std::string& dump : m_dumps)
            addItems(file.model, dump);
        if (!m_keepItems && hasLiteralItems(file.model))
            file.model = inferred(file.model);
        saveModel(file.model, m_output);
        return Status::Fine;
    }

private:
    Model inferred(const Model& model) const {
        Inference inference = [&] {
            Progress progress("Inferring entities");
            return inferEntities(model, progress.task());
        }();
        printNote(displayName(m_path) + ": " + inference.summary());
        for (const InferenceNote& note : inference.notes)
            (note.isWarning ? printWarning : printNote)(displayName(m_path) + ": " + note.text);
        return std::move(inference.model);
    }

    void addItems(Model& model, const std::string& path) const {
        refuseToReplace(path, m_output);
        const AddedItems added = [&] {
            Progress progress("Reading items");
            const ItemDump dump = readItemDump(path, progress.task());
            return at(displayName(path),
                      [&] { return addDumpedItems(model, dump, {m_table}, progress.task()); });
        }();
        for (const std::string& warning : added.warnings)
            printWarning(displayName(path) + ": " + warning);
        printNote(displayName(path) + ": added " + listInWords(added.counts) + '.');
    }

    std::string m_path;
    std::vector<std::string> m_dumps;
    std::string m_table;
    std::string m_output = "-";
    bool m_keepItems = false;
};

const Registration<ImportCommand> registration("import", "Make a model from another tool's file");

} // namespace
} // namespace keyloom::cli
