#include "app/gui/inspector/inspector.h"

#include "app/gui/inspector/pages.h"
#include "app/gui/widgets/parts.h"
#include "core/support/lists.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QScrollBar>
#include <QTimer>

namespace keyloom::gui {

Inspector::Inspector(Document& document) : m_document(document) {
    setAccessibleName(tr("Inspector"));
    setObjectName("inspector");
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    content->setObjectName("side");
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    makeColumn(content, {13, 12, 13, 14})->addStretch();
    setWidget(content);

    using Kind = Subject::Kind;
    const auto is = [&document](Kind kind) {
        return [&document, kind] { return document.subject().kind == kind; };
    };
    addPage([] { return true; }, buildModelPage);
    addPage(is(Kind::Table), buildTablePage);
    addPage(is(Kind::Index), buildIndexPage);
    addPage(is(Kind::Link), buildLinkPage);
    addPage(is(Kind::Entity), buildEntityPage);
    const auto isEntity = is(Kind::Entity);
    addPage(
        [&document, isEntity] {
            return isEntity() && !document.subject().part.empty() &&
                   document.chart().tableOf(selectedEntry(document)).keyPosition(document.subject().part);
        },
        buildKeyPage);
    addPage(
        [&document, isEntity] {
            return isEntity() && !document.subject().part.empty() &&
                   findNamed(selectedEntry(document).attributes, document.subject().part);
        },
        buildAttributePage);
    const auto isItem = [&document] { return document.selection().item.has_value(); };
    addPage(isItem, buildItemPage);

    connect(&document, &Document::selectionChanged, this, [this] { present(true); });
    connect(&document, &Document::modelChanged, this, &Inspector::refresh);
    connect(&document, &Document::storeChanged, this, [this, isItem] {
        if (isItem())
            refresh();
    });
    present(true);
    QTimer::singleShot(100, this, &Inspector::buildAhead);
}

void Inspector::addPage(std::function<bool()> isAboutSelection, std::function<void(Form&)> build) {
    m_pages.insert(m_pages.begin(), {std::move(isAboutSelection), std::move(build)});
}

void Inspector::refresh() {
    present(false);
}

void Inspector::build(Page& page) {
    page.form = new Form(m_document);
    page.form->hide();
    static_cast<QVBoxLayout*>(widget()->layout())->insertWidget(0, page.form);
    page.build(*page.form);
    page.form->ensurePolished();
}

/// Building a page and showing it would not fit in one frame.
void Inspector::buildAhead() {
    if (const auto page = std::ranges::find(m_pages, nullptr, &Page::form); page != m_pages.end()) {
        build(*page);
        QTimer::singleShot(100, this, &Inspector::buildAhead);
    }
}

void Inspector::present(bool anew) {
    Page& page = *std::ranges::find_if(m_pages, [](const Page& each) { return each.isAboutSelection(); });
    if (!page.form)
        build(page);
    Form* const earlier = std::exchange(m_shown, page.form);
    const bool hadFocus = earlier && earlier->isAncestorOf(QApplication::focusWidget());
    m_shown->refresh(anew || earlier != m_shown);
    if (earlier == m_shown)
        return;
    if (earlier)
        earlier->hide();
    m_shown->show();
    verticalScrollBar()->setValue(0);
    if (hadFocus)
        focusName();
}

void Inspector::focusName() {
    for (QWidget* control : m_shown->findChildren<QWidget*>()) {
        if (control->isVisibleTo(m_shown) &&
            (qobject_cast<QLineEdit*>(control) || qobject_cast<QAbstractItemView*>(control))) {
            control->setFocus(Qt::TabFocusReason);
            ensureWidgetVisible(control);
            if (auto* line = qobject_cast<QLineEdit*>(control))
                line->selectAll();
            return;
        }
    }
}

} // namespace keyloom::gui
