#include "app/gui/inspector/pages.h"

#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/row_list.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/entity_edits.h"
#include "core/edit/field_text.h"
#include "core/support/lists.h"

namespace keyloom::gui {
namespace {

std::vector<std::string> otherEntities(const Document& document) {
    std::vector<std::string> names = namesOf(document.model().entities);
    std::erase(names, document.subject().name);
    return names;
}

RowList* makeBoxedList(const QString& name, int mostRows) {
    auto* list = new RowList(name);
    setLook(list, "boxed");
    list->fitToRows(mostRows);
    return list;
}

void whenOpened(RowList* list, const std::function<void(std::size_t)>& open) {
    QObject::connect(list, &RowList::rowClicked, list, open);
    QObject::connect(list, &RowList::rowActivated, list, open);
}

void addAttributes(Form& form) {
    Document& document = form.document();
    form.addHeading(Form::tr("Attributes"));
    RowList* list = makeBoxedList(Form::tr("Attributes"), 14);
    form.addWidget(list,
                   [list, &document] {
                       const ChartEntry& entry = selectedEntry(document);
                       std::vector<ListRow> rows;
                       for (const Attribute& attribute : entry.attributes) {
                           QStringList notes{qs(spellingOf(attribute.type))};
                           if (contains(entry.identity, attribute.name) || attribute.optional)
                               notes.prepend(contains(entry.identity, attribute.name) ? Form::tr("id")
                                                                                      : Form::tr("optional"));
                           rows.push_back({qs(attribute.name), notes.join(" · ")});
                       }
                       list->setRows(std::move(rows));
                       list->showSelected(std::nullopt);
                   })
        .shownIf([&document] { return !selectedEntry(document).attributes.empty(); });
    whenOpened(list, [&document](std::size_t row) {
        if (document.subject().kind == Subject::Kind::Entity &&
            row < selectedEntry(document).attributes.size())
            document.select(
                Subject::ofEntity(document.subject().name, selectedEntry(document).attributes[row].name));
    });

    auto* adder = new QLineEdit;
    adder->setAccessibleName(Form::tr("Add an attribute"));
    adder->setPlaceholderText(Form::tr("Add an attribute, then Enter"));
    QObject::connect(adder, &QLineEdit::returnPressed, adder, [adder, &document] {
        const QString names = adder->text().trimmed();
        if (!names.isEmpty() && document.edit(Form::tr("Add %1").arg(names), [&](Model& model) {
                for (const std::string& each : namesFromText(names.toStdString()))
                    addAttribute(model, document.subject().name, each);
            }))
            adder->clear();
    });
    // What was typed for one entity is not meant for the next.
    QObject::connect(&document, &Document::selectionChanged, adder, &QLineEdit::clear);
    form.addWidget(adder);
}

void addLinks(Form& form) {
    Document& document = form.document();
    const auto links = [&document] {
        std::vector<Link> own = document.model().links;
        std::erase_if(own, [&](const Link& link) { return link.child != document.subject().name; });
        return own;
    };
    form.addHeading(Form::tr("Links"));
    RowList* list = makeBoxedList(Form::tr("Links"), 8);
    form.addWidget(list,
                   [list, links] {
                       std::vector<ListRow> rows;
                       for (const Link& link : links())
                           rows.push_back(
                               {qs(link.name), link.index.empty() ? Form::tr("table") : qs(link.index)});
                       list->setRows(std::move(rows));
                       list->showSelected(std::nullopt);
                   })
        .shownIf([links] { return !links().empty(); });
    whenOpened(list, [&document, links](std::size_t row) {
        if (row < links().size())
            document.select(Subject::ofLink(links()[row].name));
    });
    form.addMenu(
        Form::tr("Add a parent on an index"),
        [&document] { return choicesOf(namesOf(document.model().entities)); },
        [&document](const std::string& parent) {
            std::string link;
            if (document.edit(Form::tr("Link to %1").arg(qs(parent)), [&](Model& model) {
                    link = addSecondParent(model, document.subject().name, parent);
                }))
                document.select(Subject::ofLink(link));
        });
}

void addSparseConditions(Form& form) {
    const Document& document = form.document();
    const auto indexes = [&document] {
        const ChartEntry& entry = selectedEntry(document);
        std::vector<std::string> names;
        for (const IndexLayout& index : document.chart().tableOf(entry).indexes)
            if (!index.isTable() &&
                (entry.isIn(index) ||
                 findNamed(document.model().entities[selectedPosition(document)].when, index.name)))
                names.push_back(index.name);
        return names;
    };
    form.addRepeated(
        [indexes] { return indexes().size(); },
        [&document, indexes](Form& group, std::size_t position) {
            const Binding<std::string> condition{
                [&document, indexes, position] {
                    const auto* when = findNamed(document.model().entities[selectedPosition(document)].when,
                                                 indexes()[position]);
                    return when ? when->content : "";
                },
                [&document, indexes, position](Model& model, const std::string& text) {
                    setSparseCondition(model, document.subject().name, indexes()[position], text);
                }};
            group.addCondition(Form::tr("Condition"), condition, selectedAttributeNames(document))
                .titled(
                    [indexes, position] { return Form::tr("In %1 only when").arg(qs(indexes()[position])); })
                .placeholder(Form::tr("always"))
                .help(Form::tr("A condition such as status = 'open' makes the index sparse."));
        });
}

void addDetails(Form& form, const Access<Entity>& entity) {
    const Document& document = form.document();
    const auto name = [&document] { return qs(document.subject().name); };
    form.addHeading(Form::tr("More"));
    form.addText(Form::tr("Prefix in keys"), orDefault(entity(&Entity::prefix))).placeholder(name);
    form.addText(Form::tr("Type value"), entity(&Entity::typeValue)).placeholder(name);
    form.addText(Form::tr("Namespace"), entity(&Entity::keyNamespace))
        .placeholder(Form::tr("none"))
        .help(Form::tr("Entities with the same namespace share primary keys on purpose."));
    form.addChoice(Form::tr("Copy of"), entity(&Entity::copyOf),
                   [&document] { return choicesOf(otherEntities(document), Form::tr("Nothing")); });
    const Binding<std::vector<std::string>> copies{
        [entity] { return entity.read().copies.value_or(std::vector<std::string>()); },
        [entity](Model& model, const auto& names) {
            entity.write(model).copies = names.empty() ? std::nullopt : std::optional(names);
        }};
    form.addNames(Form::tr("Copied attributes"), copies,
                  [&document, entity] {
                      const ChartEntry* original = findNamed(document.chart().entries, entity.read().copyOf);
                      return original ? qs(namesOf(original->attributes)) : QStringList();
                  })
        .placeholder(Form::tr("all"))
        .shownIf([entity] { return !entity.read().copyOf.empty(); });
    form.addAmount(Form::tr("Items in production"), entity(&Entity::count));
    form.addAmount(Form::tr("Bytes per item"), entity(&Entity::itemBytes))
        .placeholder(Form::tr("as in the samples"));
    form.addText(Form::tr("Description"), entity(&Entity::description));
}

} // namespace

void buildEntityPage(Form& form) {
    const Document& document = form.document();
    const Access<Entity> entity = selectedIn(document, &Model::entities);
    form.addHeading(Form::tr("Entity"));
    addNameField(form, renameEntity);
    form.addTemplate(Form::tr("Identified by"), entity(&Entity::id), selectedAttributeNames(document))
        .placeholder(Form::tr("its table keys"))
        .help(Form::tr(
            "A template such as {ticketId}. With the parent's id, it tells one record from another."));
    const Binding<std::string> parent{[&document] {
                                          const Link* link =
                                              parentLink(document.model(), document.subject().name);
                                          return link ? link->parent : "";
                                      },
                                      [&document](Model& model, const std::string& chosen) {
                                          setParent(model, document.subject().name, chosen);
                                      }};
    form.addChoice(Form::tr("Parent"), parent,
                   [&document] { return choicesOf(otherEntities(document), Form::tr("None")); });
    const Binding<std::string> table{
        [&document, entity] { return tableNameOf(document.model(), entity.read()); },
        [&document](Model& model, const std::string& chosen) {
            moveToTable(model, document.subject().name, chosen);
        }};
    form.addChoice(Form::tr("Table"), table,
                   [&document] { return choicesOf(namesOf(document.model().tables)); })
        .shownIf([&document, entity] {
            return document.model().tables.size() > 1 || !entity.read().table.empty();
        });
    addAttributes(form);
    addLinks(form);
    addSparseConditions(form);
    addDetails(form, entity);
}

} // namespace keyloom::gui
