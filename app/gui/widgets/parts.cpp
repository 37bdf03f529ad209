#include "app/gui/widgets/parts.h"

#include "app/gui/look/text.h"

#include <QStyle>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace keyloom::gui {
namespace {

/// Scrolling a panel must not change the values that pass under the pointer.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

template <class Layout>
Layout* makeLayout(QWidget* owner, QMargins margins, int spacing) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

void setLook(QWidget* widget, const char* look) {
    if (widget->property("look").toByteArray() == look)
        return;
    widget->setProperty("look", look);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* makeLabel(const QString& text, const char* look) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    return label;
}

QLabel* makeHeading(const QString& text) {
    QLabel* label = makeLabel(text, "heading");
    label->setFont(headingFont());
    return label;
}

QPushButton* makeButton(const QString& text, const std::function<void()>& clicked, const char* look) {
    auto* button = new QPushButton(asCaption(text));
    setLook(button, look);
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

QPushButton* makeIconButton(const QString& iconName, const QString& name,
                            const std::function<void()>& clicked) {
    QPushButton* button = makeButton({}, clicked, "flat");
    button->setIcon(icon(iconName, &Theme::muted));
    button->setAccessibleName(name);
    button->setToolTip(name);
    return button;
}

QComboBox* makeComboBox(const QString& name) {
    auto* box = new SteadyComboBox;
    box->setAccessibleName(name);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(9);
    box->setMaxVisibleItems(20);
    return box;
}

QTabBar* makeTabBar(const QString& name) {
    auto* bar = new QTabBar;
    bar->setAccessibleName(name);
    bar->setExpanding(false);
    bar->setDrawBase(false);
    bar->setElideMode(Qt::ElideNone);
    QFont font = bar->font();
    font.setWeight(QFont::Medium);
    bar->setFont(font);
    return bar;
}

QLabel* makeHint(const QString& text) {
    QLabel* label = makeLabel(text, "muted");
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(14);
    return label;
}

QVBoxLayout* makeColumn(QWidget* owner, QMargins margins, int spacing) {
    return makeLayout<QVBoxLayout>(owner, margins, spacing);
}

QHBoxLayout* makeRow(QWidget* owner, QMargins margins, int spacing) {
    return makeLayout<QHBoxLayout>(owner, margins, spacing);
}

QWidget* makeBar(std::initializer_list<QWidget*> left, std::initializer_list<QWidget*> right) {
    auto* bar = new QWidget;
    bar->setObjectName("bar");
    bar->setMinimumHeight(36);
    QHBoxLayout* row = makeRow(bar, {6, 0, 10, 0}, 8);
    for (QWidget* widget : left)
        row->addWidget(widget, 1, qobject_cast<QTabBar*>(widget) ? Qt::AlignBottom : Qt::Alignment());
    for (QWidget* widget : right)
        row->addWidget(widget, 0, Qt::AlignVCenter);
    return bar;
}

QWidget* makeSectionHeader(const QString& title, QWidget* button) {
    auto* header = new QWidget;
    header->setFixedHeight(34);
    QHBoxLayout* row = makeRow(header, {12, 4, 6, 0});
    row->addWidget(makeHeading(title), 1);
    if (button)
        row->addWidget(button);
    return header;
}

void setChoices(QComboBox* box, const QStringList& choices, int current) {
    const QSignalBlocker quiet(box);
    if (box->property("choices").toStringList() != choices) {
        box->setProperty("choices", choices);
        if (box->count() != choices.size()) {
            box->clear();
            box->addItems(choices);
        }
        for (int i = 0; i < box->count(); ++i)
            if (box->itemText(i) != choices[i])
                box->setItemText(i, choices[i]);
    }
    box->setCurrentIndex(current);
}

void setTabs(QTabBar* bar, const QStringList& titles, int current) {
    const QSignalBlocker quiet(bar);
    while (bar->count() > titles.size())
        bar->removeTab(bar->count() - 1);
    for (int i = 0; i < titles.size(); ++i) {
        if (i == bar->count())
            bar->addTab(asCaption(titles[i]));
        else if (bar->tabText(i) != asCaption(titles[i]))
            bar->setTabText(i, asCaption(titles[i]));
    }
    bar->setCurrentIndex(current);
}

} // namespace keyloom::gui
