#include "app/gui/inspector/pages.h"

#include "app/gui/widgets/parts.h"
#include "core/browse/item_listing.h"
#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/support/text.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace keyloom::gui {
namespace {

constexpr int mostMembers = 500;
/// Laying out more would hold up a move to the next item.
constexpr int mostWholeText = 4000;

struct SelectedItem {
    Value item;
    std::size_t bytes = 0;
    QString refusal;
};

SelectedItem selectedItem(const Document& document) {
    const ItemRef& wanted = document.selection().item.value();
    const auto& store = document.store();
    const auto id = store && wanted.table < store->tables().size()
                        ? store->tables()[wanted.table].find(wanted.origin)
                        : std::nullopt;
    if (!id)
        return {};
    if (const auto refusal = store->refusal(wanted.table, *id))
        return {.refusal = qs(refusal->message)};
    const ItemView item = store->tables()[wanted.table].item(*id);
    return {item.toValue(), item.size()};
}

void addMembers(QTreeWidgetItem* parent, ValueView container) {
    const auto add = [parent](const QString& name, ValueView value) {
        if (parent->childCount() == mostMembers)
            new QTreeWidgetItem(parent, {Form::tr("and more"), Form::tr("Copy the JSON to see them all")});
        if (parent->childCount() > mostMembers)
            return;
        const bool nests = isContainer(value.type());
        const QString text = qs(toDisplayText(value));
        auto* member = new QTreeWidgetItem(
            parent, {name, nests ? qs(counted(value.count(), "member")) : text.left(200).simplified(),
                     qs(tagOf(value.type()))});
        member->setData(0, Qt::UserRole, nests ? qs(toPrettyJson(value)) : text);
        member->setToolTip(0, asToolTip(name));
        member->setSizeHint(0, {0, QFontMetrics(valueFont()).height() + 7});
        member->setForeground(0, theme().muted);
        member->setForeground(2, theme().faint);
        member->setFont(2, smallFont());
        addMembers(member, value);
    };
    for (const Field& field : container.fields())
        add(qs(field.name), field.value);
    for (const ValueView element : container.elements())
        add(QString::number(parent->childCount()), element);
}

/// The item as a tree, above its JSON or the whole text of the member that is chosen.
class ItemDetail : public QWidget {
public:
    ItemDetail() : m_tree(new QTreeWidget), m_text(new QPlainTextEdit) {
        m_tree->setAccessibleName(tr("Item detail"));
        m_tree->setColumnCount(3);
        m_tree->setHeaderHidden(true);
        m_tree->setUniformRowHeights(true);
        m_tree->setIndentation(14);
        m_tree->setFont(valueFont());
        m_tree->header()->setStretchLastSection(false);
        m_tree->header()->setMinimumSectionSize(20);
        m_tree->header()->setSectionResizeMode(1, QHeaderView::Stretch);
        m_tree->setColumnWidth(0, 112);
        m_tree->setColumnWidth(2, 34);
        m_tree->setFixedHeight(320);
        setLook(m_tree, "boxed");
        m_text->setAccessibleName(tr("Whole value"));
        m_text->setReadOnly(true);
        m_text->setTabChangesFocus(true);
        m_text->setFont(keyFont());
        m_text->setFixedHeight(180);
        QVBoxLayout* column = makeColumn(this, {}, 8);
        column->addWidget(m_tree);
        column->addWidget(m_text);
        connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* member) {
            m_text->setPlainText(member ? member->data(0, Qt::UserRole).toString() : QString());
        });
    }

    void present(const Value& item) {
        if (item == m_shown)
            return;
        m_shown = item;
        m_tree->clear();
        addMembers(m_tree->invisibleRootItem(), item);
        m_tree->expandToDepth(2);
        m_text->setPlainText(qs(toPrettyJson(item)).left(mostWholeText));
    }

private:
    QTreeWidget* m_tree;
    QPlainTextEdit* m_text;
    Value m_shown;
};

} // namespace

void buildItemPage(Form& form) {
    Document& document = form.document();
    const auto exists = [&document] { return static_cast<bool>(selectedItem(document).item); };
    addBackToEntity(form);
    form.addHeading(Form::tr("Item"));
    form.addNote([&document] { return selectedItem(document).refusal; }, "error");
    form.addNote([&document] {
            return Form::tr("Record %1 · %2")
                .arg(document.selection().item->origin.row + 1)
                .arg(qs(sizeInWords(selectedItem(document).bytes)));
        })
        .shownIf(exists);
    auto* detail = new ItemDetail;
    form.addWidget(detail, [detail, &document] { detail->present(selectedItem(document).item); })
        .shownIf(exists);
    form.addMenu(
            Form::tr("Copy as"),
            [] {
                return std::vector<Choice>{{"plain", Form::tr("JSON")}, {"typed", Form::tr("DynamoDB JSON")}};
            },
            [&document](const std::string& format) {
                const Value item = selectedItem(document).item;
                QApplication::clipboard()->setText(
                    qs(toPrettyJson(format == "typed" ? toTypedItem(item) : item)));
            })
        .shownIf(exists);
}

} // namespace keyloom::gui
