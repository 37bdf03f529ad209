#pragma once

#include "app/gui/widgets/parts.h"

#include <QDialog>
#include <QSpinBox>

namespace keyloom::gui {

/// A control under its label. The label's & gives the control a key, and its text is the accessible name.
inline QWidget* labelled(const QString& caption, QWidget* control) {
    auto* field = new QWidget;
    QLabel* label = makeLabel(caption, "muted");
    label->setFont(smallFont());
    QVBoxLayout* column = makeColumn(field, {}, 3);
    column->addWidget(label);
    column->addWidget(control, 1);
    label->setBuddy(control);
    control->setAccessibleName(QString(caption).remove('&'));
    return field;
}

inline QSpinBox* makeNumberBox(int least, int most, int value) {
    auto* box = new QSpinBox;
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setRange(least, most);
    box->setValue(value);
    return box;
}

/// Adds Cancel and the default button to a row, and returns the latter.
inline QPushButton* addAnswers(QDialog& dialog, QBoxLayout& row, const QString& accept) {
    row.addWidget(makeButton(QDialog::tr("Cancel"), [&dialog] { dialog.reject(); }));
    QPushButton* button = makeButton(accept, [&dialog] { dialog.accept(); });
    row.addWidget(button);
    button->setDefault(true);
    return button;
}

} // namespace keyloom::gui
