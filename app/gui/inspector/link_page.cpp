#include "app/gui/inspector/pages.h"

#include "core/edit/entity_edits.h"
#include "core/support/lists.h"

namespace keyloom::gui {

void buildLinkPage(Form& form) {
    Document& document = form.document();
    const Access<Link> link = selectedIn(document, &Model::links);
    const auto entities = [&document] { return choicesOf(namesOf(document.model().entities)); };
    const auto parentAttributes = [&document, link] {
        const ChartEntry* parent = findNamed(document.chart().entries, link.read().parent);
        return parent ? qs(namesOf(parent->attributes)) : QStringList();
    };
    addBackToEntity(form);
    form.addHeading(Form::tr("Link"));
    addNameField(form, renameLink);
    form.addChoice(Form::tr("Parent"), link(&Link::parent), entities);
    form.addChoice(Form::tr("Child"), link(&Link::child), entities);
    form.addChoice(Form::tr("On"), link(&Link::index), [&document] {
        const std::size_t table = document.selectedEntity() ? selectedEntry(document).table : 0;
        return choicesOf(namesOf(document.model().tables[table].indexes), Form::tr("The table"));
    });
    form.addChoice(Form::tr("Layout"), link(&Link::layout),
                   {Form::tr("Nested under the parent's sort key"),
                    Form::tr("Flat: the child's prefix first"), Form::tr("Own partition for each parent")})
        .help(Form::tr("It matters where the parent is itself a child on this table or index."));
    form.addAmount(Form::tr("Children per parent"), link(&Link::fanOut));
    form.addText(Form::tr("Counted in the parent's attribute"), link(&Link::counter),
                 LineField::Syntax::Plain, parentAttributes)
        .placeholder(Form::tr("none"));
    form.addHeading(Form::tr("On this link only"));
    form.addText(Form::tr("Child's prefix"), orDefault(link(&Link::prefix))).placeholder(Form::tr("its own"));
    form.addTemplate(Form::tr("Child's id"), link(&Link::id), selectedAttributeNames(document))
        .placeholder(Form::tr("its own"));
    form.addTemplate(Form::tr("Partition header"), link(&Link::header), parentAttributes)
        .placeholder(Form::tr("the parent's id"))
        .help(Form::tr("Makes the partition key the parent's prefix and this template."));
    form.addText(Form::tr("Description"), link(&Link::description));
    form.addButton(Form::tr("Remove link"), [&document] {
        const std::size_t position = selectedPosition(document);
        const Subject child = Subject::ofEntity(document.model().links[position].child);
        document.edit(Form::tr("Remove link"), [&](Model& model) { deleteLink(model, position); });
        document.select(child);
    });
}

} // namespace keyloom::gui
