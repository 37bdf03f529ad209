#pragma once

#include "app/gui/look/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>

// Small widgets in the window's look. A `look` is a name that resources/style.qss styles.
namespace keyloom::gui {

void setLook(QWidget* widget, const char* look);
/// Plain text, never HTML.
QLabel* makeLabel(const QString& text = {}, const char* look = nullptr);
QLabel* makeHeading(const QString& text);
QPushButton* makeButton(const QString& text, const std::function<void()>& clicked,
                        const char* look = nullptr);
/// A flat button that shows only its icon.
QPushButton* makeIconButton(const QString& iconName, const QString& name,
                            const std::function<void()>& clicked);
QComboBox* makeComboBox(const QString& name);
QTabBar* makeTabBar(const QString& name);
/// What an empty panel says to do next.
QLabel* makeHint(const QString& text = {});

/// Layouts without margins or spacing, unless given.
QVBoxLayout* makeColumn(QWidget* owner, QMargins margins = {}, int spacing = 0);
QHBoxLayout* makeRow(QWidget* owner, QMargins margins = {}, int spacing = 0);
/// A strip with a line under it, for tabs and the controls beside them.
QWidget* makeBar(std::initializer_list<QWidget*> left, std::initializer_list<QWidget*> right = {});
/// A side panel's title, with an optional button at its right.
QWidget* makeSectionHeader(const QString& title, QWidget* button = nullptr);

/// These keep the control quiet, and leave it alone if nothing differs.
void setChoices(QComboBox* box, const QStringList& choices, int current);
void setTabs(QTabBar* bar, const QStringList& titles, int current);

} // namespace keyloom::gui
