#include "app/gui/inspector/pages.h"

#include "core/edit/entity_edits.h"
#include "core/support/lists.h"

namespace keyloom::gui {
namespace {

const ChartKey& selectedKey(const Document& document) {
    const ChartEntry& entry = selectedEntry(document);
    return entry.keys[document.chart().tableOf(entry).keyPosition(document.subject().part).value()];
}

/// Never empty: a key that is not pinned has the one case that pinning it would start from.
std::vector<PinCase> casesOf(const Document& document) {
    const Pin* pin =
        findNamed(document.model().entities[selectedPosition(document)].keys, document.subject().part);
    return pin && !pin->content.empty() ? pin->content : pinCasesOf(selectedKey(document));
}

void addCase(Form& group, std::size_t position) {
    const Document& document = group.document();
    const auto field = [&document, position](std::string PinCase::* member) -> Binding<std::string> {
        return {[&document, position, member] { return casesOf(document)[position].*member; },
                [&document, position, member](Model& model, const std::string& text) {
                    std::vector<PinCase> cases = casesOf(document);
                    cases[position].*member = text;
                    pinKey(model, document.subject().name, document.subject().part, cases);
                }};
    };
    group.addTemplate(Form::tr("Template"), field(&PinCase::text), selectedAttributeNames(document))
        .placeholder(Form::tr("not set"));
    group.addCondition(Form::tr("When"), field(&PinCase::when), selectedAttributeNames(document))
        .placeholder(Form::tr("always"))
        .shownIf([&document] { return static_cast<bool>(selectedKey(document)); });
}

} // namespace

void buildKeyPage(Form& form) {
    Document& document = form.document();
    const auto isPinned = [&document] { return selectedKey(document).origin == ChartKey::Origin::Pinned; };
    const auto change = [&document](const QString& title,
                                    const std::function<void(std::vector<PinCase>&)>& alter) {
        return [&document, title, alter] {
            std::vector<PinCase> cases = casesOf(document);
            alter(cases);
            document.edit(title, [&](Model& model) {
                pinKey(model, document.subject().name, document.subject().part, cases);
            });
        };
    };
    addBackToEntity(form);
    form.addHeading(Form::tr("Key"));
    form.addNote([&document, isPinned] {
        const QString text = isPinned() ? Form::tr("%1 is pinned: the tree no longer changes it.")
                             : selectedKey(document)
                                 ? Form::tr("%1 is derived from the tree. Changing it pins it.")
                                 : Form::tr("%1 is not set. Type a template to give the entity this key.");
        return text.arg(qs(document.subject().part));
    });
    form.addRepeated([&document] { return casesOf(document).size(); }, addCase);
    form.addButton(
            Form::tr("+ Case"),
            change(Form::tr("Add case"), [](auto& cases) { cases.push_back({.text = cases.back().text}); }))
        .help(Form::tr("The first case whose condition holds gives the key."))
        .shownIf([&document] { return !casesOf(document).back().when.empty(); });
    form.addButton(Form::tr("Remove last case"),
                   change(Form::tr("Remove case"), [](auto& cases) { cases.pop_back(); }))
        .shownIf([&document] { return casesOf(document).size() > 1; });
    form.addButton(Form::tr("Unpin"), change(Form::tr("Unpin"), [](auto& cases) { cases.clear(); }))
        .shownIf(isPinned);
    form.addHeading(Form::tr("Templates"));
    form.addNote([] {
        return Form::tr(
            "Write text with {attribute} holes. A hole may have filters:\n\n{email|lower}, {code|upper}\n"
            "{n|pad:6} sorts numbers up, {n|invert:6} down\n{at|year}, month, day or hour\n"
            "{id|shard:8} spreads writes over 8 partitions");
    });
}

} // namespace keyloom::gui
