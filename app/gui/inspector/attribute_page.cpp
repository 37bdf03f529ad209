#include "app/gui/inspector/pages.h"

#include "core/dynamo/json.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/field_text.h"
#include "core/support/lists.h"

namespace keyloom::gui {
namespace {

using Kinds = std::vector<AttributeType>;

std::function<bool()> isOneOf(const Access<Attribute>& attribute, const Kinds& types) {
    return [attribute, types] { return contains(types, attribute.read().type); };
}

Binding<std::string> valueField(const Access<Attribute>& attribute, Value Attribute::* member) {
    return attribute(member).spelled(toDisplayText, [attribute](const std::string& text) {
        return checkedValueFromText(attribute.read(), text);
    });
}

void addDomain(Form& form, const Access<Attribute>& attribute) {
    using enum AttributeType;
    form.addHeading(Form::tr("Values"));
    form.addText(Form::tr("One of"), attribute(&Attribute::values)
                                         .spelled(valuesToText,
                                                  [attribute](const std::string& text) {
                                                      return valuesFromText(attribute.read(), text);
                                                  }))
        .placeholder(Form::tr("any; or open, closed"))
        .shownIf(isOneOf(attribute, {String, Integer, Number, Date, Any}));
    const auto isOrdered = isOneOf(attribute, {Integer, Number, Date, Timestamp});
    form.addText(Form::tr("Minimum"), valueField(attribute, &Attribute::min)).shownIf(isOrdered);
    form.addText(Form::tr("Maximum"), valueField(attribute, &Attribute::max)).shownIf(isOrdered);
    form.addCount(Form::tr("Longest length"), attribute(&Attribute::maxLength))
        .shownIf(isOneOf(attribute, {String, Binary, List, Map, StringSet, NumberSet, BinarySet}));
    form.addChoice(Form::tr("Form in keys"), attribute(&Attribute::format),
                   {"2026-03-31T09:15:00.000Z", "2026-03-31T09:15:00Z", "2026-03-31T09:15:00",
                    Form::tr("Seconds since 1970"), Form::tr("Milliseconds since 1970")})
        .shownIf(isOneOf(attribute, {Timestamp}));
    form.addCheck(Form::tr("Free text: may hold the delimiter"), attribute(&Attribute::freeText))
        .shownIf(isOneOf(attribute, {String, Any}));
    form.addCheck(Form::tr("Ignore case"), attribute(&Attribute::ignoreCase))
        .shownIf(isOneOf(attribute, {String}));
    form.addAmount(Form::tr("Distinct values in production"), attribute(&Attribute::distinct));
    form.addAmount(Form::tr("Busiest value's share of traffic"), attribute(&Attribute::hottestShare))
        .placeholder(Form::tr("such as 0.05"));
}

void addSource(Form& form, const Access<Attribute>& attribute) {
    const auto isGiven = [attribute] { return attribute.read().computed.empty(); };
    form.addHeading(Form::tr("Filled in"));
    form.addTemplate(Form::tr("Computed from"), attribute(&Attribute::computed),
                     selectedAttributeNames(form.document()))
        .placeholder("{first} {last}");
    form.addText(Form::tr("Default"), valueField(attribute, &Attribute::defaultValue)).shownIf(isGiven);
    form.addChoice(Form::tr("Generate when absent"), attribute(&Attribute::generate),
                   {Form::tr("Nothing"), Form::tr("The time"), Form::tr("The time in seconds"),
                    Form::tr("The time in milliseconds"), Form::tr("A UUID"), Form::tr("A ULID"),
                    Form::tr("A KSUID")})
        .shownIf(isGiven);
}

} // namespace

void buildAttributePage(Form& form) {
    Document& document = form.document();
    const Access<Attribute> attribute{
        [&document]() -> const Attribute& {
            return *findNamed(selectedEntry(document).attributes, document.subject().part);
        },
        [&document](Model& model) -> Attribute& {
            return declareAttribute(model, document.subject().name, document.subject().part);
        }};
    addBackToEntity(form);
    form.addHeading(Form::tr("Attribute"));
    form.addText(Form::tr("Name"),
                 {attribute(&Attribute::name).get, [&document](Model& model, const std::string& name) {
                      // Typing starts again from the model as it was, where the attribute has its first name.
                      const std::size_t position =
                          *positionOf(selectedEntry(document).attributes, document.subject().part);
                      const std::string from =
                          flatten(model).entries[selectedPosition(document)].attributes[position].name;
                      renameAttribute(model, document.subject().name, from, name);
                  }});
    const Binding<AttributeType> type{
        attribute(&Attribute::type).get, [&document](Model& /*unchanged*/, AttributeType chosen) {
            // It converts every sample, so it is an edit of its own.
            document.editInBackground(Form::tr("Change type"),
                                      [subject = document.subject(), chosen](Model& model, Task&) {
                                          setAttributeType(model, subject.name, subject.part, chosen);
                                      });
        }};
    form.addChoice(Form::tr("Type"), type, qs(spellings(AttributeType())));
    form.addCheck(Form::tr("Optional"), attribute(&Attribute::optional));
    form.addChoice(Form::tr("Present exactly when this is"), attribute(&Attribute::presentWith),
                   [&document] {
                       std::vector<std::string> names = namesOf(selectedEntry(document).attributes);
                       std::erase(names, document.subject().part);
                       return choicesOf(names, Form::tr("Independent"));
                   })
        .shownIf([attribute] { return attribute.read().optional; });
    form.addCheck(Form::tr("Changes during a record's life"), attribute(&Attribute::isMutable));
    form.addCheck(Form::tr("Unique"), attribute(&Attribute::unique))
        .help(Form::tr("Adds a marker item, which writes keep in a transaction."));
    form.addCheck(Form::tr("Stored in the item"), attribute(&Attribute::stored))
        .help(Form::tr("Turn this off for a value that only keys hold."));
    addDomain(form, attribute);
    addSource(form, attribute);
    form.addText(Form::tr("Description"), attribute(&Attribute::description));
    form.addButton(Form::tr("Remove attribute"), [&document] {
        document.editInBackground(Form::tr("Remove %1").arg(qs(document.subject().part)),
                                  [subject = document.subject()](Model& model, Task&) {
                                      deleteAttribute(model, subject.name, subject.part);
                                  });
    });
}

} // namespace keyloom::gui
