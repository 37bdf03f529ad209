#include "core/layers/describe.h"

#include "core/layers/entities.h"
#include "core/layers/reads.h"
#include "core/layers/specs.h"
#include "core/layers/writes.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

/// Finds what a layer needs of the runtime. Each field of a spec and each function called is a feature.
class Survey {
public:
    explicit Survey(Layer& layer) : m_layer(layer) {}

    void operator()(const Expr& expr) const {
        if (expr.kind == Expr::Kind::Call) {
            m_layer.uses.insert(expr.text);
            m_layer.features.insert(expr.text);
        }
        if (expr.kind == Expr::Kind::Spec)
            m_layer.features.insert(expr.labels.begin(), expr.labels.end());
        std::ranges::for_each(expr.parts, *this);
    }

    void operator()(const TypeRef& type) const {
        if (type.kind == TypeRef::Kind::Named)
            m_layer.uses.insert(type.text);
        std::ranges::for_each(type.arguments, *this);
    }

    void operator()(const Shape& shape) const { (*this)(shape.alias.value_or(TypeRef())); }

    void operator()(const Constant& constant) const {
        m_layer.uses.insert(constant.type);
        (*this)(constant.value);
    }

    void operator()(const Function& function) const {
        (*this)(function.result);
        (*this)(function.body);
    }

private:
    Layer& m_layer;
};

void findNeeds(Layer& layer) {
    const Survey survey(layer);
    for (const Section& section : layer.sections)
        for (const auto& declaration : section.declarations)
            std::visit(survey, declaration);
    std::ranges::for_each(layer.methods, survey);
    // Each feature, and those that bring it along. None brings along an earlier one.
    const std::vector<std::pair<std::string, Names>> implied{

        {"adds", {"countIn", "boundedAdds"}},
        {"query", {"updateCopies"}},
        {"update", {"sets", "adds", "updateCopy", "updateCopies"}},
        {"transaction", {"transact", "companions", "moves"}},
        {"load", {"transaction", "reads", "readsFirst", "keeps", "verifies"}}};
    for (const auto& [feature, causes] : implied)
        if (std::ranges::any_of(causes,
                                [&](const std::string& cause) { return layer.features.contains(cause); }))
            layer.features.insert(feature);
}

std::string fileDoc(const Model& model, const Names& warnings) {
    std::string doc =
        fmt::format("The DynamoDB data layer of {}.\n\n", model.name.empty() ? "a design" : model.name);
    if (!trimmed(model.description).empty())
        doc += model.description + "\n\n";
    doc += "Keyloom generated this file. To change it, change the model and export again.";
    if (!warnings.empty())
        doc += "\n\nBefore you use it:\n- " + join(warnings, "\n- ");
    return doc;
}

} // namespace

Layer describeLayer(const Model& model, Task& task, Names warnings) {
    Context context(model);
    Layer& layer = context.layer;
    layer.warnings = std::move(warnings);
    for (const Problem& problem : context.chart.problems)
        context.warn(problem.message);
    describeReads(context, task);
    describeWrites(context, task);
    layer.sections.push_back(describeTables(context));
    for (std::size_t entry = 0; entry < context.entities.size(); ++entry) {
        task.throwIfCancelled();
        if (const EntityFacts& facts = context.entities[entry]; facts.fault.empty())
            layer.sections.push_back(describeEntity(context, entry));
        else
            context.leaveOut(facts.entry.name, facts.fault);
    }
    if (!context.patterns.declarations.empty())
        layer.sections.push_back(std::move(context.patterns));
    findNeeds(layer);

    static const Expr lowerCase = caseRuns(toLower);
    static const Expr upperCase = caseRuns(toUpper);
    layer.insertions = {{"delimiter", Expr::string(context.chart.delimiter)},
                        {"lowerCase", lowerCase},
                        {"upperCase", upperCase}};
    layer.doc = fileDoc(model, layer.warnings);
    return std::move(layer);
}

} // namespace keyloom::layers
