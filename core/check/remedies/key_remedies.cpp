#include "core/check/remedies/key_remedies.h"

#include "core/check/wording.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"

namespace keyloom::check {
namespace {

Template withPadding(const Template& text, const std::string& attribute, const Filter& padding) {
    Template padded;
    for (Template::Part part : text.parts()) {
        if (part.isHole && part.text == attribute && part.filters.empty())
            part.filters.push_back(padding);
        padded += part;
    }
    return padded;
}

/// A derived key stays derived: the padding goes into the id that it is made from.
void padInEntry(const Chart& chart, const ChartEntry& entry, std::size_t key, const Attribute& attribute,
                Model& model) {
    const auto pad = [&](const Template& text) {
        return withPadding(text, attribute.name, *paddingFor(attribute));
    };
    Entity& entity = named(model.entities, entry.name);
    const Template id = Template::parse(entity.id);
    if (entry.keys[key].origin == ChartKey::Origin::Derived && pad(id) != id)
        entity.id = pad(id).text();
    else if (entry.keys[key].isTemplated() && contains(entry.keys[key].inputs(), attribute.name))
        rewriteKey({}, chart, entry, key, pad).apply(model);
}

void addPadding(const Report& report, const Meaning& meaning, const IndexLayout& index, Remedies& remedies) {
    const Attribute* attribute =
        findNamed(report.chart->entries[meaning.returns[0]].attributes, meaning.orderBy);
    if (!attribute || !paddingFor(*attribute) || index.sortKey.empty())
        return;
    remedies.push_back(
        {fmt::format("Pad {} to {}", attribute->name, counted(paddingFor(*attribute)->argument, "digit")),
         [chart = report.chart, entries = meaning.returns, keys = index.sortKey,
          padded = *attribute](Model& model) {
             for (const std::size_t entry : entries)
                 for (const std::size_t key : keys)
                     padInEntry(*chart, chart->entries[entry], key, padded, model);
         }});
}

/// A pinned key is not lowered by itself where its attribute ignores case.
void addLowering(const Chart& chart, const ChartEntry& entry, const IndexLayout& index, Remedies& remedies) {
    const auto lower = [&](const Template& text) {
        Template lowered;
        for (const Template::Part& part : text.parts())
            lowered += part.isHole && part.filters.empty() ? holeFor(entry, part.text).parts()[0] : part;
        return lowered;
    };
    for (const std::size_t key : index.keys())
        if (std::ranges::any_of(entry.keys[key].cases,
                                [&](const KeyCase& each) { return lower(each.text) != each.text; }))
            remedies.push_back(
                rewriteKey(fmt::format("Lower {}'s {}", entry.name, chart.tableOf(entry).keys[key].name),
                           chart, entry, key, lower));
}

void addFlatLayout(const Finding& finding, const IndexLayout& index, Remedies& remedies) {
    remedies.push_back({"Use flat keys", [entities = finding.entities, on = index.name](Model& model) {
                            for (Link& link : model.links)
                                if (link.index == on && link.layout == Layout::Nested &&
                                    contains(entities, link.child) && contains(entities, link.parent) &&
                                    parentLink(model, link.parent, on))
                                    link.layout = Layout::Flat;
                        }});
}

} // namespace

Remedy rewriteKey(std::string title, const Chart& chart, const ChartEntry& entry, std::size_t key,
                  const Rewrite& rewrite) {
    ChartKey rewritten = entry.keys[key];
    for (KeyCase& each : rewritten.cases)
        each.text = rewrite(each.text);
    return {std::move(title),
            [entity = entry.name, name = chart.tableOf(entry).keys[key].name,
             cases = pinCasesOf(rewritten)](Model& model) { pinKey(model, entity, name, cases); }};
}

Remedy makeRequired(const ChartEntry& entry, const Names& attributes) {
    Names sources = sourcesOf(entry, attributes);
    std::erase_if(sources, [&](const std::string& name) {
        const Attribute* attribute = findNamed(entry.attributes, name);
        return !attribute || !attribute->optional;
    });
    Names all = sources;
    all.insert(all.end(), attributes.begin(), attributes.end());
    return {fmt::format("Make {} required", listInWords(sources.empty() ? attributes : sources)),
            [entity = entry.name, all](Model& model) {
                for (const std::string& name : all) {
                    Attribute& attribute = declareAttribute(model, entity, name);
                    attribute.optional = false;
                    attribute.presentWith.clear();
                }
            }};
}

Remedy appendToTableKey(const Chart& chart, const ChartEntry& entry, const Names& attributes) {
    const std::size_t key = chart.tableOf(entry).primary().keys().back();
    return rewriteKey(
        fmt::format("Add {} to {}", listInWords(attributes), chart.tableOf(entry).keys[key].name), chart,
        entry, key, [&](Template text) {
            for (const std::string& attribute : attributes)
                text = joinTemplates({text, holeFor(entry, attribute)}, chart.delimiter);
            return text;
        });
}

Remedy addPrefix(const Chart& chart, const ChartEntry& entry, std::size_t key) {
    return rewriteKey(fmt::format("Prefix {}'s {}", entry.name, chart.tableOf(entry).keys[key].name), chart,
                      entry, key, [&](const Template& text) {
                          return joinTemplates({Template::literal(entry.name), text}, chart.delimiter);
                      });
}

void addDelimiterRemedies(const Chart& chart, const ChartEntry& entry, Remedies& remedies) {
    const auto separate = [&](const Template& text) {
        Template separated;
        for (const Template::Part& part : text.parts()) {
            const bool followsValue = !separated.empty() && separated.parts().back().isHole;
            if (followsValue && (part.isHole || !part.text.starts_with(chart.delimiter)))
                separated += Template::literal(chart.delimiter);
            separated += part;
        }
        return separated;
    };
    for (const std::size_t key : chart.tableOf(entry).primary().keys()) {
        remedies.push_back(rewriteKey("Separate the values", chart, entry, key, separate));
        for (const Attribute& attribute : entry.attributes)
            if (attribute.freeText && contains(entry.keys[key].inputs(), attribute.name))
                remedies.push_back({fmt::format("Keep {} out of {}", chart.delimiter, attribute.name),
                                    [entity = entry.name, name = attribute.name](Model& model) {
                                        declareAttribute(model, entity, name).freeText = false;
                                    },
                                    true});
    }
}

void addKeyRemedies(const Report& report, const PlannedPattern& planned, const Finding& finding,
                    Remedies& remedies) {
    const Plan* plan = provedPlan(planned);
    if (!plan || !finding.witness)
        return;
    const Chart& chart = *report.chart;
    const IndexLayout& index = indexOf(chart, *plan);
    const Witness& witness = *finding.witness;
    const ChartEntry& entry = chart.entries[witness.records[0].entry];
    addPadding(report, *planned.meaning, index, remedies);
    addLowering(chart, entry, index, remedies);
    if (!contains(planned.meaning->entries(), witness.records[0].entry)) {
        addFlatLayout(finding, index, remedies);
        std::vector<std::size_t> keys = index.keys();
        std::ranges::reverse(keys);
        for (const std::size_t key : keys)
            if (entry.keys[key].isTemplated())
                remedies.push_back(addPrefix(chart, entry, key));
    } else if (witness.fault == Witness::Fault::Missing && !witness.attributes.empty()) {
        remedies.push_back(makeRequired(entry, witness.attributes));
        remedies.back().isTradeOff = true;
    }
}

Template holeFor(const ChartEntry& entry, const std::string& attribute) {
    const Attribute* declared = findNamed(entry.attributes, attribute);
    return declared && declared->ignoreCase ? Template::hole(attribute, {{Filter::Kind::Lower}})
                                            : Template::hole(attribute);
}

std::optional<Filter> paddingFor(const Attribute& attribute) {
    constexpr std::size_t unboundedDigits = 12;
    if (attribute.type != AttributeType::Integer || attribute.min.bytes().starts_with('-'))
        return std::nullopt;
    const std::string_view most = attribute.max.bytes();
    const bool isPlain = !most.empty() && most.find_first_not_of("0123456789") == std::string_view::npos;
    const std::size_t unbounded = attribute.generate == Generator::NowMillis ? 13 : unboundedDigits;
    return Filter{Filter::Kind::Pad, static_cast<std::uint32_t>(isPlain ? most.size() : unbounded)};
}

} // namespace keyloom::check
