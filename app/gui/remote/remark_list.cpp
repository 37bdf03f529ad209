#include "app/gui/remote/remark_list.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/row_list.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/edit/subjects.h"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QSplitter>

#include <array>

namespace keyloom::gui {
namespace {

ListRow::Mark markOf(Remark::Level level) {
    using Mark = ListRow::Mark;
    // By Remark::Level.
    constexpr std::array marks{Mark::Good, Mark::Note, Mark::Unknown, Mark::Warning, Mark::Error};
    return marks[static_cast<std::size_t>(level)];
}

} // namespace

RemarkList::RemarkList(MainWindow& window, Workspace& workspace)
    : m_window(window), m_workspace(workspace), m_hint(makeHint()), m_results(new QSplitter(Qt::Vertical)),
      m_rows(new RowList(tr("Results"))), m_details(new QPlainTextEdit),
      m_show(makeButton({}, [this] { showInModel(); }, "link")) {
    setFocusProxy(m_rows);
    m_rows->setMarksLead(true);
    setLook(m_rows, "boxed");
    m_details->setAccessibleName(tr("Details"));
    m_details->setReadOnly(true);
    m_details->setTabChangesFocus(true);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_details->setFont(valueFont());
    m_show->setAccessibleName(tr("Show in the model"));
    m_show->setAutoDefault(false);
    auto* lower = new QWidget;
    QVBoxLayout* lowerColumn = makeColumn(lower, {0, 8, 0, 0}, 2);
    lowerColumn->addWidget(m_details, 1);
    lowerColumn->addWidget(m_show, 0, Qt::AlignLeft);
    m_results->addWidget(m_rows);
    m_results->addWidget(lower);
    m_results->setChildrenCollapsible(false);
    m_results->setSizes({2000, 1100});
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_hint, 1);
    column->addWidget(m_results, 1);
    connect(m_rows, &RowList::rowSelected, this, &RemarkList::showDetails);
    connect(m_rows, &RowList::rowActivated, this, &RemarkList::showInModel);
}

void RemarkList::setGroups(const std::vector<Group>& groups) {
    std::vector<ListRow> rows;
    m_remarks.clear();
    for (const Group& group : groups) {
        if (group.remarks.empty())
            continue;
        rows.push_back({.title = group.heading, .bold = true});
        m_remarks.emplace_back();
        for (const Remark& remark : group.remarks) {
            rows.push_back({.title = qs(remark.message),
                            .depth = 1,
                            .mark = markOf(remark.level),
                            .toolTip = qs(nameOf(remark.level)) + ": " + qs(remark.message)});
            m_remarks.push_back(remark);
        }
    }
    m_rows->setRows(std::move(rows));
    m_hint->hide();
    m_results->show();
    if (m_remarks.empty())
        return;
    const auto worst = std::ranges::max_element(m_remarks.begin() + 1, m_remarks.end(), {}, &Remark::level);
    const auto row = static_cast<std::size_t>(worst - m_remarks.begin());
    m_rows->showSelected(row);
    showDetails(row);
}

void RemarkList::setHint(const QString& hint) {
    m_hint->setText(hint);
    m_hint->show();
    m_results->hide();
}

void RemarkList::keyPressEvent(QKeyEvent* event) {
    // Enter on a row must not go on to press the dialog's default button.
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

void RemarkList::showDetails(std::size_t row) {
    const Remark& remark = m_remarks[row];
    QStringList paragraphs{(qs(remark.message) + ' ' + qs(remark.advice)).trimmed()};
    if (!remark.examples.empty())
        paragraphs << qs(remark.examples).join('\n');
    m_details->setPlainText(paragraphs.join("\n\n"));
    m_show->setEnabled(!remark.subject.name.empty());
    m_show->setText(remark.subject.name.empty()
                        ? tr("Show in the model")
                        : asCaption(tr("Show %1 in the model").arg(qs(remark.subject.name))));
}

void RemarkList::showInModel() {
    const std::optional<std::size_t> row = m_rows->currentRow();
    if (!row || m_remarks[*row].subject.name.empty())
        return;
    m_window.showWorkspace(&m_workspace);
    Document& document = m_workspace.document();
    const Subject& subject = m_remarks[*row].subject;
    if (positionOf(document.model(), subject))
        document.select(subject);
    else
        Q_EMIT document.refused(tr("The model no longer has %1.").arg(qs(subject.name)));
}

} // namespace keyloom::gui
