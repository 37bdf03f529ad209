#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

namespace keyloom::gui {

struct Theme {
    QColor base, panel, chrome, hover, line, border;
    QColor text, muted, faint;
    QColor accent, button, buttonHover, selection, chip;
    QColor error, errorTint, warning, warningTint, good, goodTint, match;
};

enum class Appearance { System, Light, Dark };

const Theme& theme();
/// Restyles the whole application. Call it once before making any widget.
void applyAppearance(Appearance appearance);
Appearance savedAppearance();
void saveAppearance(Appearance appearance);

/// By an entity's position in the model.
QColor entityColour(std::size_t position);

/// Fonts for users' data have no ligatures: -> in a key is two characters.
QFont keyFont();
QFont valueFont();
QFont smallFont();
QFont headingFont();

/// From resources/icons, in a colour that follows the theme.
QIcon icon(const QString& name, QColor Theme::* colour = &Theme::text);
QIcon entityIcon(std::size_t position);

} // namespace keyloom::gui
