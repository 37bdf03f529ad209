#include "app/gui/inspector/pages.h"

#include "core/browse/pattern_outline.h"
#include "core/edit/table_edits.h"
#include "core/support/lists.h"

namespace keyloom::gui {
namespace {

std::size_t tablePosition(const Document& document) {
    const Subject& subject = document.subject();
    return positionOf(document.model().tables,
                      subject.kind == Subject::Kind::Index ? subject.table : subject.name)
        .value();
}

KeySide selectedSide(const Document& document, bool sort) {
    const bool isIndex = document.subject().kind == Subject::Kind::Index;
    return {tablePosition(document), isIndex ? std::optional(selectedPosition(document)) : std::nullopt,
            sort};
}

LineField::Names attributeNames(const Document& document) {
    return [&document] {
        return qs(attributeNamesOf(document.model(), document.chart(), tablePosition(document)));
    };
}

Form::Row addKeyField(Form& form, bool sort) {
    const Document& document = form.document();
    const Binding<std::vector<std::string>> names{
        [&document, sort] { return namesOf(keysOf(document.model(), selectedSide(document, sort))); },
        [&document, sort](Model& model, const auto& typed) {
            setKeyNames(model, selectedSide(document, sort), typed);
        }};
    return form
        .addNames(sort ? Form::tr("Sort key") : Form::tr("Partition key"), names, attributeNames(document))
        .placeholder(sort ? Form::tr("none") : QString());
}

void addKeyTypes(Form& form) {
    const Document& document = form.document();
    const auto keys = [&document] {
        std::vector<KeyAttribute> all = keysOf(document.model(), selectedSide(document, false));
        std::ranges::copy(keysOf(document.model(), selectedSide(document, true)), std::back_inserter(all));
        return all;
    };
    form.addRepeated(
        [keys] { return keys().size(); },
        [&document, keys](Form& group, std::size_t key) {
            const Binding<Type> type{[keys, key] { return keys()[key].type; },
                                     [&document, keys, key](Model& model, Type chosen) {
                                         setKeyType(model, tablePosition(document), keys()[key].name, chosen);
                                     }};
            group
                .addChoice(Form::tr("Key type"), type,
                           {"", "", "", Form::tr("Number"), Form::tr("String"), Form::tr("Binary")})
                .titled([keys, key] { return Form::tr("Type of %1").arg(qs(keys()[key].name)); });
        });
}

} // namespace

void buildTablePage(Form& form) {
    Document& document = form.document();
    const Access<Table> table = selectedIn(document, &Model::tables);
    form.addHeading(Form::tr("Table"));
    addNameField(form, renameTable);
    addKeyField(form, false);
    addKeyField(form, true);
    addKeyTypes(form);
    form.addText(Form::tr("Type attribute"), table(&Table::typeAttribute))
        .placeholder(Form::tr("none"))
        .help(Form::tr("Each item gets this attribute, holding its entity's name."));
    form.addText(Form::tr("Time to live attribute"), table(&Table::ttlAttribute), LineField::Syntax::Plain,
                 attributeNames(document))
        .placeholder(Form::tr("none"));
    form.addChoice(Form::tr("Billing"), table(&Table::billing),
                   {Form::tr("On demand"), Form::tr("Provisioned")});
    form.addText(Form::tr("Description"), table(&Table::description));
    form.addButton(Form::tr("+ Index"), [&document] {
        const std::string name = document.subject().name;
        std::string index;
        if (document.edit(Form::tr("Add index"), [&](Model& model) { index = addIndex(model, name); }))
            document.select(Subject::ofIndex(name, index));
    });
}

void buildIndexPage(Form& form) {
    const Document& document = form.document();
    const Access<Index> index{
        [&document]() -> const Index& {
            return document.model().tables[tablePosition(document)].indexes[selectedPosition(document)];
        },
        [&document](Model& model) -> Index& {
            return model.tables[tablePosition(document)].indexes[selectedPosition(document)];
        }};
    const Access<Projection> projection{
        [index]() -> const Projection& { return index.read().projection; },
        [index](Model& model) -> Projection& { return index.write(model).projection; }};
    const auto isGlobal = [index] { return !index.read().local; };
    form.addHeading(Form::tr("Index"));
    addNameField(form, [&document](Model& model, std::size_t position, const std::string& name) {
        renameIndex(model, tablePosition(document), position, name);
    });
    form.addCheck(Form::tr("Local: shares the table's partition key"),
                  {index(&Index::local).get, [&document](Model& model, bool local) {
                       setIndexLocal(model, tablePosition(document), selectedPosition(document), local);
                   }});
    addKeyField(form, false).shownIf(isGlobal);
    addKeyField(form, true);
    form.addNote([] {
            return Form::tr("A key may be a plain attribute, one of the table's keys, or up to four "
                            "attributes with commas between.");
        })
        .shownIf(isGlobal);
    addKeyTypes(form);
    const Binding<Projection::Kind> kind{projection(&Projection::kind).get,
                                         [projection](Model& model, Projection::Kind chosen) {
                                             if (chosen != projection.read().kind)
                                                 projection.write(model) = {chosen};
                                         }};
    form.addChoice(
        Form::tr("Projection"), kind,
        {Form::tr("All attributes"), Form::tr("Keys only"), Form::tr("Keys and chosen attributes")});
    form.addNames(Form::tr("Projected attributes"), projection(&Projection::attributes),
                  attributeNames(document))
        .shownIf([projection] { return projection.read().kind == Projection::Kind::Include; });
    form.addText(Form::tr("Description"), index(&Index::description));
}

} // namespace keyloom::gui
