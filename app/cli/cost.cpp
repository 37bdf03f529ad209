#include "app/cli/model_input.h"
#include "app/cli/prices_input.h"
#include "app/cli/terminal.h"
#include "core/cost/bill_json.h"
#include "core/cost/bill_text.h"
#include "core/cost/priced_model.h"
#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/same_file.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

using namespace cost;

std::string linesOf(const std::vector<std::string>& sentences) {
    std::string text;
    for (const std::string& sentence : sentences)
        text += printable(sentence) + '\n';
    return text;
}

class CostCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declareWithData(arguments);
        arguments.option("--against", m_other.path, "Compare with this model, pairing patterns by name");
        arguments.option("--vary", m_varied,
                         "With --against: find the break-even rate of this pattern alone");
        m_pricesInput.declare(arguments);
        arguments.flag("--explain", m_explains, "Show the arithmetic of every figure");
        arguments.choice("--format", m_format, {"text", "json"}, "How to write the bill");
        arguments.option("-o,--output", m_output, "Write to this file");
    }

    Status run() override {
        for (const std::string& path : {m_input.path, m_other.path, m_pricesInput.path})
            refuseToReplace(path, m_output);
        if (!m_varied.empty() && m_other.path.empty())
            throw Error("--vary needs a second design. Add --against OTHER.");
        m_prices = m_pricesInput.load();
        const Design own = load(m_input);
        const std::optional<Design> other =
            m_other.path.empty() ? std::nullopt : std::optional(load(m_other));
        writeFile(m_output, m_format == "json" ? toPrettyJson(jsonOf(own, other)) + '\n'
                            : other            ? comparisonText(own, *other)
                                               : billText(own.priced));
        return isSound(own) && (!other || isSound(*other)) ? Status::Fine : Status::Faults;
    }

private:
    struct Design {
        std::string name;
        PricedModel priced;
    };

    Design load(const ModelInput& input) const {
        const Model model = input.load();
        const std::string file = displayName(input.path);
        Design design{model.name.empty() ? file : model.name};
        {
            Progress progress("Pricing " + file);
            design.priced = priceModel(model, m_prices, m_explains ? Detail::Arithmetic : Detail::Figures,
                                       progress.task());
        }
        for (const Problem& problem : design.priced.chart.problems)
            printError(file + ": " + problem.message);
        for (const PatternCost& pattern : design.priced.bill.patterns)
            if (!pattern.call.caveat.empty())
                printWarning(fmt::format("{}: {}: {}", file, pattern.name, pattern.call.caveat));
        return design;
    }

    /// Whether the bill leaves nothing out for a fault in the model.
    static bool isSound(const Design& design) {
        return design.priced.chart.problems.empty() &&
               std::ranges::none_of(design.priced.bill.patterns,
                                    [](const PatternCost& each) { return each.call.charges.empty(); });
    }

    Comparison compare(const Design& own, const Design& other) const {
        Comparison comparison = compareBills(own.priced.bill, other.priced.bill, {own.name, other.name});
        if (m_varied.empty())
            return comparison;
        std::vector<std::string> known;
        known.reserve(comparison.breakEvens.size());
        for (const BreakEven& each : comparison.breakEvens)
            known.push_back(each.pattern);
        if (!contains(known, m_varied))
            throw Error("--vary", fmt::format("Neither design has a pattern \"{}\" with a rate of its own.{}",
                                              m_varied, didYouMean(m_varied, known)));
        std::erase_if(comparison.breakEvens, [&](const BreakEven& each) { return each.pattern != m_varied; });
        return comparison;
    }

    Value jsonOf(const Design& own, const std::optional<Design>& other) const {
        const auto billOf = [](const PricedModel& priced) {
            return billJson(priced.chart, priced.bill, priced.loads);
        };
        Value json = billOf(own.priced).add("prices", parseJson(m_prices.toJson()));
        if (other)
            json.add("against", billOf(other->priced))
                .add("comparison", comparisonJson(compare(own, *other)));
        return json;
    }

    std::string sheetText(const Sheet& sheet) const {
        std::vector<std::vector<std::string>> rows{sheet.headings};
        for (const Line& line : sheet.lines) {
            rows.push_back(line.cells);
            rows.back().push_back(line.warning.empty() ? (line.assumed ? "*" : "")
                                                       : "! " + shortened(line.warning));
        }
        rows[0].emplace_back();
        std::string text = tableText(rows, m_output == "-") + '\n';
        for (const Line& line : sheet.lines) {
            if (!m_explains || line.steps.empty())
                continue;
            rows.clear();
            for (const Step& step : line.steps)
                rows.push_back({"  " + printable(step.label),
                                printable(step.text) + (step.assumed ? " (assumed)" : "")});
            text += printable(line.cells[0]) + '\n' + alignedColumns(rows) + '\n';
        }
        return text;
    }

    std::string billText(const PricedModel& priced) const {
        const Bill& bill = priced.bill;
        std::vector<std::string> closing = caveatsOf(bill);
        closing.insert(closing.begin(), verdictOf(bill, m_prices));
        if (bill.restsOnAssumptions())
            closing.push_back(std::string("* Rests on assumed inputs") +
                              (m_explains ? "." : ", which --explain shows."));
        return sheetText(patternSheet(bill)) + sheetText(indexSheet(priced.chart, bill)) +
               sheetText(partitionSheet(priced.chart, priced.loads)) + linesOf(closing);
    }

    std::string comparisonText(const Design& own, const Design& other) const {
        const Comparison comparison = compare(own, other);
        std::vector<std::string> closing = caveatsOf(comparison);
        closing.insert(closing.begin(), comparison.verdict());
        for (const BreakEven& each : comparison.breakEvens)
            if (each.rate() || !m_varied.empty())
                closing.push_back(comparison.verdict(each));
        return sheetText(comparisonSheet(comparison)) + linesOf(closing);
    }

    ModelInput m_input;
    ModelInput m_other;
    std::string m_varied;
    PricesInput m_pricesInput;
    Prices m_prices;
    bool m_explains = false;
    std::string m_format;
    std::string m_output = "-";
};

const Registration<CostCommand> registration("cost", "Price a design by the month, or compare two");

} // namespace
} // namespace keyloom::cli
