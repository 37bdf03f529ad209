#include "app/gui/pictures/picture.h"

#include "app/gui/look/theme.h"
#include "core/support/error.h"
#include "core/support/files.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QtMath>

namespace keyloom::gui {
namespace {

constexpr double longestPngSide = 32000;
constexpr double mostPngPixels = 64e6;
/// 200 inches, the most that Acrobat opens.
constexpr double longestPdfSide = 14400;

/// Fonts are sized in points, so a device needs the resolution that the picture was measured at.
int measuredDpi() {
    return qRound(QFontMetrics(valueFont()).fontDpi());
}

void paintOn(QPaintDevice& device, const Picture& picture, double scale, Task& task) {
    QPainter painter;
    if (!painter.begin(&device))
        throw Error("There is not enough memory for this picture.");
    painter.scale(scale, scale);
    painter.fillRect(QRect(QPoint(), picture.size), theme().base);
    picture.paint(painter, task);
}

int longestSide(const Picture& picture) {
    return std::max(picture.size.width(), picture.size.height());
}

void writePng(QBuffer& out, const Picture& picture, Task& task) {
    const double scale = std::min({2.0, longestPngSide / longestSide(picture),
                                   std::sqrt(mostPngPixels / picture.size.width() / picture.size.height())});
    // With an alpha channel, text is smoothed in grey rather than for one screen's subpixels.
    QImage image(picture.size * scale, QImage::Format_ARGB32_Premultiplied);
    image.fill(theme().base);
    const int dotsPerMetre = qRound(measuredDpi() / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    paintOn(image, picture, scale, task);
    image.convertTo(QImage::Format_RGB32);
    if (!image.save(&out, "PNG"))
        throw Error("The picture could not be encoded as PNG.");
}

void writePdf(QBuffer& out, const Picture& picture, Task& task) {
    const double points = 72.0 / measuredDpi();
    const double scale = std::min(1.0, longestPdfSide / (longestSide(picture) * points));
    QPdfWriter writer(&out);
    writer.setCreator("Keyloom");
    writer.setResolution(measuredDpi());
    writer.setPageSize(
        QPageSize(QSizeF(picture.size) * points * scale, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, picture, scale, task);
}

void writeSvg(QBuffer& out, const Picture& picture, Task& task) {
    QSvgGenerator generator;
    generator.setOutputDevice(&out);
    generator.setResolution(measuredDpi());
    generator.setSize(picture.size);
    generator.setViewBox(QRect(QPoint(), picture.size));
    generator.setTitle("Keyloom");
    paintOn(generator, picture, 1, task);
    out.close();
    QString text = QString::fromUtf8(out.data());
    // Qt names one font, which the reader may lack, and passes on characters that XML forbids.
    for (const auto& [font, generic] :
         {std::pair(keyFont(), "monospace"), std::pair(valueFont(), "sans-serif")})
        text.replace(QString(R"(font-family="%1")").arg(font.family()),
                     QString(R"(font-family="%1, %2")").arg(font.family(), generic));
    text.replace(QRegularExpression(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])"),
                 QChar(QChar::ReplacementCharacter));
    out.setData(text.toUtf8());
}

} // namespace

void writePicture(const Picture& picture, PictureFormat format, const std::string& path, Task& task) {
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    (format == PictureFormat::Svg   ? writeSvg
     : format == PictureFormat::Png ? writePng
                                    : writePdf)(out, picture, task);
    task.throwIfCancelled();
    writeFile(path, std::string_view(out.data().constData(), static_cast<std::size_t>(out.data().size())));
}

} // namespace keyloom::gui
