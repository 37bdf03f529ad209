#include "app/cli/model_input.h"
#include "app/cli/terminal.h"
#include "core/formats/records/item_lines.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/same_file.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <fcntl.h>

namespace keyloom::cli {
namespace {

/// With the usual 64 KB, every batch would wait several times for the program at the other end.
void widenPipes() {
#ifdef F_SETPIPE_SZ
    for (const int stream : {0, 1})
        fcntl(stream, F_SETPIPE_SZ, 1 << 20);
#endif
}

class Transform : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declare(arguments);
        arguments.option("FILE", m_file,
                         "Records as JSON Lines, a JSON array or CSV; by default, standard input");
        arguments.required("--entity", m_entity, "The entity that the records belong to");
        arguments.choice("--format", m_format, {"jsonl", "dynamodb-json"}, "How to write the items");
        arguments.option("-o,--output", m_output, "The file to write; by default, standard output");
        arguments.option("--encoding", m_encoding,
                         "The records' encoding, if not UTF-8, such as windows-1252");
        arguments.choice("--dates", m_dates, {"auto", "dmy", "mdy"},
                         "How CSV orders a date such as 03/04/2026");
        arguments.choice("--decimal", m_decimal, {"auto", "point", "comma"},
                         "The decimal mark of CSV's numbers");
    }

    Status run() override {
        if (m_model.path == "-" && m_file == "-")
            throw Error(
                "The model and the records can't both come from standard input. Name a file for one.");
        refuseToReplace(m_model.path, m_output);
        refuseToReplace(m_file, m_output);
        const Chart chart = flatten(m_model.load());
        const ChartEntry& entry =
            at(displayName(m_model.path), [&]() -> auto& { return chart.entry(m_entity); });
        if (!isSound(chart, entry))
            return Status::Faults;

        widenPipes();
        const std::string name = displayName(m_file);
        const std::vector<Attribute>& attributes =
            (entry.isMarker() ? chart.entry(entry.markerOf) : entry).attributes;
        Progress progress("Transforming " + name);
        RecordReader reader(RecordSource::file(m_file.empty() ? "-" : m_file), attributes, options(),
                            progress.task());
        checkColumns(reader.layout(), attributes);
        const Transformer transformer(chart, entry, ValueSource::fresh());
        TransformCounts counts;
        writeFile(m_output, [&](const Sink& sink) {
            counts = transformRecords(reader, transformer,
                                      m_format == "jsonl" ? ItemFormat::PlainJson : ItemFormat::DynamoDbJson,
                                      sink, [&](const BadRow& row) { printError(name + ": " + row.text()); });
        });
        if (counts.accepted + counts.refused == 0)
            printWarning(name + ": there are no records here.");
        if (counts.refused == 0)
            return Status::Fine;
        printNote(
            fmt::format("{} refused, {} accepted.", counted(counts.refused, "record"), counts.accepted));
        return Status::Faults;
    }

private:
    /// Items made from half a design would look right and be wrong, so its faults are always shown.
    bool isSound(const Chart& chart, const ChartEntry& entry) const {
        if (!entry.fault.empty()) {
            printError(displayName(m_model.path) + ": " + entry.fault);
            return false;
        }
        for (const Problem& problem : chart.problems)
            printWarning(displayName(m_model.path) + ": " + problem.message);
        return true;
    }

    ReadOptions options() const {
        ReadOptions options{.encoding = m_encoding};
        options.mends = {
            .dateOrder = "Give the order of day and month (--dates dmy or mdy), or write the year first.",
            .decimalMark = "Give the decimal mark (--decimal point or comma).",
            .encoding = "Save the file as UTF-8, or give its encoding (--encoding windows-1252).",
            .wideEncoding = "Save it as CSV or JSON in UTF-8, or give its encoding (--encoding utf-16le)."};
        if (m_dates != "auto")
            options.dateOrder = m_dates == "dmy" ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (m_decimal != "auto")
            options.decimalMark = m_decimal == "point" ? DecimalMark::Point : DecimalMark::Comma;
        return options;
    }

    void checkColumns(const RecordLayout& layout, const std::vector<Attribute>& attributes) const {
        const auto isKnown = [&](const RecordColumn& column) {
            return findNamed(attributes, column.attribute) != nullptr;
        };
        if (layout.format == RecordFormat::Csv && std::ranges::any_of(attributes, needsValue) &&
            std::ranges::none_of(layout.columns, isKnown))
            throw Error(
                displayName(m_file),
                fmt::format("this is not JSON, and has no CSV header that names an attribute of {} ({}).",
                            m_entity, shortened(join(namesOf(attributes), ", "), 120)));
        for (const std::string& note : layout.notes)
            printNote(displayName(m_file) + ": " + note);
    }

    ModelInput m_model;
    std::string m_file = "-";
    std::string m_entity;
    std::string m_format;
    std::string m_output = "-";
    std::string m_encoding;
    std::string m_dates;
    std::string m_decimal;
};

const Registration<Transform> registration("transform", "Turn an entity's records into DynamoDB items");

} // namespace
} // namespace keyloom::cli
