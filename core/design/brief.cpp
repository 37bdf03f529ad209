#include "core/design/brief.h"

#include "core/samples/names.h"
#include "core/support/text.h"

namespace keyloom::design {
namespace {

/// The initials of its words, and more of its last word until that is not taken: "oi" for OrderItem.
std::string abbreviated(const std::string& name, const Names& taken) {
    const Names words = samples::NameWords(name).words();
    if (words.empty())
        return name;
    std::string text;
    for (const std::string& word : std::span(words).first(words.size() - 1))
        text += charactersOf(word)[0];
    for (const std::string& character : charactersOf(words.back())) {
        text += character;
        if (!contains(taken, text))
            break;
    }
    return text;
}

} // namespace

std::string stemOf(const std::string& attribute) {
    Names words = samples::NameWords(attribute).words();
    if (words.size() > 1 && words.back() == "id")
        words.pop_back();
    std::ranges::transform(words, words.begin(), capitalised);
    return words.empty() ? "Key" : join(words, "");
}

Brief::Brief(const Model& given, DesignOptions chosen, Task& task)
    : model(given), options(std::move(chosen)), chart(flatten(model)), standing(model, chart, task),
      facts(factsOf(model, chart, task)), slots(slotsOf(model, chart, standing, options.keepTableKeys)),
      workload(model, chart, options.prices) {
    for (std::size_t table = 0; table < chart.tables.size(); ++table)
        blank.push_back(options.only.empty() && !options.keepTableKeys && isBlank(model, chart, table));
    for (std::size_t entry = 0; entry < chart.entries.size(); ++entry) {
        const std::string& name = chart.entries[entry].name;
        const bool isOwn = entry < model.entities.size();
        const std::string prefix = isOwn ? model.entities[entry].prefix.value_or("") : "";
        const bool isShort =
            options.compact && blank[chart.entries[entry].table] && slots[entry][0] == Slot::Free;
        labels.push_back(unusedName(!prefix.empty() ? prefix
                                    : isShort       ? abbreviated(name, labels)
                                                    : name,
                                    labels));
    }
    if (const auto only = positionOf(standing.plans, options.only);
        only && standing.plans[*only].plan && !options.only.empty())
        standing.served[*only] = standing.served[*only] && standing.plans[*only].plan->filter.isEmpty();
    addNeeds(*this);
    for (std::size_t entry = 0; entry < chart.entries.size(); ++entry)
        usdPerByte.push_back(workload.usdPerByte(entry, standing.plans));
}

Positions Brief::identifiedBy(const Names& attributes) const {
    Positions owners;
    for (std::size_t entry = 0; entry < model.entities.size() && !attributes.empty(); ++entry)
        if (isSameSet(chart.entries[entry].identity, attributes))
            owners.push_back(entry);
    return owners;
}

std::string Brief::labelOf(const Names& attributes, const Positions& members) const {
    const std::string stem = stemOf(attributes.back());
    const Positions owners = identifiedBy(attributes);
    for (const std::size_t owner : owners)
        if (owners.size() == 1 || stemOf(chart.entries[owner].name) == stem)
            return labels[owner];
    if (const Positions own = commonTo(owners, members); own.size() == 1 || (!own.empty() && stem == "Id"))
        return labels[own[0]];
    const bool isShort = options.compact && blank[chart.entries[members[0]].table];
    return isShort ? abbreviated(stem, labels) : stem;
}

} // namespace keyloom::design
