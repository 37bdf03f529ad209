#include "app/gui/look/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QSettings>
#include <QSvgRenderer>

#include <array>

namespace keyloom::gui {
namespace {

struct Colour {
    const char* name;
    QColor Theme::* member;
    QRgb light;
    QRgb dark;
};

constexpr std::array<Colour, 21> colours{{{"base", &Theme::base, 0xffffff, 0x1b1e24},
                                          {"panel", &Theme::panel, 0xfafbfc, 0x20242b},
                                          {"chrome", &Theme::chrome, 0xf4f5f7, 0x262a33},
                                          {"hover", &Theme::hover, 0xeef1f6, 0x2f3542},
                                          {"line", &Theme::line, 0xe3e6eb, 0x323845},
                                          {"border", &Theme::border, 0xcdd2db, 0x464e5e},
                                          {"text", &Theme::text, 0x1e2430, 0xe4e7ed},
                                          {"muted", &Theme::muted, 0x636c7e, 0x9da6b6},
                                          {"faint", &Theme::faint, 0x959dac, 0x707a8c},
                                          {"accent", &Theme::accent, 0x2653c4, 0x8fb1ff},
                                          {"button", &Theme::button, 0x2f5fd0, 0x3a69d8},
                                          {"buttonHover", &Theme::buttonHover, 0x2650b5, 0x4b78e3},
                                          {"selection", &Theme::selection, 0xe2e9fb, 0x2b3957},
                                          {"chip", &Theme::chip, 0xe9eefc, 0x283552},
                                          {"error", &Theme::error, 0xc22f25, 0xff8a80},
                                          {"errorTint", &Theme::errorTint, 0xfde9e7, 0x46272a},
                                          {"warning", &Theme::warning, 0xa66a00, 0xe8b350},
                                          {"warningTint", &Theme::warningTint, 0xfdf3dd, 0x3d3420},
                                          {"good", &Theme::good, 0x14833d, 0x62cf8b},
                                          {"goodTint", &Theme::goodTint, 0xe4f5ea, 0x1f3a2b},
                                          {"match", &Theme::match, 0xffe98a, 0x6b5712}}};

Theme current;

QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette paletteOf(const Theme& look) {
    QPalette palette(look.chrome, look.base);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, look.text);
        palette.setColor(QPalette::Disabled, role, look.faint);
    }
    palette.setColor(QPalette::Base, look.base);
    palette.setColor(QPalette::AlternateBase, look.panel);
    palette.setColor(QPalette::Highlight, look.selection);
    palette.setColor(QPalette::PlaceholderText, look.faint);
    palette.setColor(QPalette::Link, look.accent);
    return palette;
}

QFont scaled(QFont font, double factor) {
    font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

/// Draws at the size and pixel ratio asked for, so icons are sharp on any screen.
class VectorIcon : public QIconEngine {
public:
    VectorIcon(QString name, QColor Theme::* colour) : m_name(std::move(name)), m_colour(colour) {}
    QIconEngine* clone() const override { return new VectorIcon(m_name, m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        // A picture keeps the shapes, and may be drawn on any thread.
        if (painter->device()->devType() != QInternal::Widget)
            render(*painter, rect, colourIn(mode));
        else
            painter->drawPixmap(rect,
                                pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString colour = colourIn(mode);
        const QString key = m_name + colour + QString::number(size.width());
        QPixmap image;
        if (!QPixmapCache::find(key, &image)) {
            image = QPixmap(size);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            render(painter, image.rect(), colour);
            painter.end();
            QPixmapCache::insert(key, image);
        }
        return image;
    }

private:
    QString colourIn(QIcon::Mode mode) const {
        return (mode == QIcon::Disabled ? current.faint : current.*m_colour).name();
    }

    void render(QPainter& painter, const QRect& rect, const QString& colour) const {
        QSvgRenderer(resource(":/icons/" + m_name + ".svg").replace("currentColor", colour.toUtf8()))
            .render(&painter, rect);
    }

    QString m_name;
    QColor Theme::* m_colour;
};

} // namespace

const Theme& theme() {
    return current;
}

void applyAppearance(Appearance appearance) {
    // Qt 6.4 can't be asked for the colour scheme, but the palette that it starts with shows it.
    static const bool systemIsDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    const bool dark = appearance == Appearance::System ? systemIsDark : appearance == Appearance::Dark;
    QString sheet = resource(":/style.qss");
    for (const Colour& colour : colours) {
        current.*colour.member = QColor(dark ? colour.dark : colour.light);
        sheet.replace(QRegularExpression(QString("@%1\\b").arg(colour.name)),
                      (current.*colour.member).name());
    }
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family()});
        font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(current));
    qApp->setStyleSheet(sheet);
}

Appearance savedAppearance() {
    return static_cast<Appearance>(QSettings().value("appearance").toInt());
}

void saveAppearance(Appearance appearance) {
    QSettings().setValue("appearance", static_cast<int>(appearance));
}

QColor entityColour(std::size_t position) {
    constexpr std::array<QRgb, 12> hues{0x7c5cd6, 0x139c8b, 0xe08a1e, 0x3b82e0, 0xd6508f, 0x6aa32b,
                                        0xd4553b, 0x22a7c9, 0xa5743f, 0xb05ad1, 0xbfa716, 0x70809b};
    return {hues[position % hues.size()]};
}

QFont keyFont() {
    static const QString fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    QFont font = scaled(valueFont(), 12.0 / 13);
    font.setFamilies({"JetBrains Mono", fixed});
    font.setStyleHint(QFont::Monospace, QFont::PreferNoShaping);
    return font;
}

QFont valueFont() {
    QFont font = QApplication::font();
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont smallFont() {
    return scaled(QApplication::font(), 11.0 / 13);
}

QFont headingFont() {
    QFont font = smallFont();
    font.setWeight(QFont::DemiBold);
    font.setCapitalization(QFont::AllUppercase);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
    return font;
}

QIcon icon(const QString& name, QColor Theme::* colour) {
    return QIcon(new VectorIcon(name, colour));
}

QIcon entityIcon(std::size_t position) {
    static QHash<QRgb, QIcon> icons;
    QIcon& cached = icons[entityColour(position).rgb()];
    if (cached.isNull()) {
        QPixmap image(64, 64);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(entityColour(position));
        painter.drawRoundedRect(14, 14, 36, 36, 10, 10);
        painter.end();
        cached.addPixmap(image);
        cached.addPixmap(image, QIcon::Selected);
    }
    return cached;
}

} // namespace keyloom::gui
