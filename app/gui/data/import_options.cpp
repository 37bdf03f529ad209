#include "app/gui/data/import_options.h"

#include "app/gui/data/dialog_parts.h"

namespace keyloom::gui {

ImportOptions::ImportOptions() {
    makeRow(this, {}, 10);
    m_separator = add(tr("&Separator"), {{tr("Comma"), int{','}},
                                         {tr("Semicolon"), int{';'}},
                                         {tr("Tab"), int{'\t'}},
                                         {tr("Bar"), int{'|'}}});
    m_header = add(tr("&Header row"), {{tr("Yes"), true}, {tr("No"), false}});
    m_dates = add(tr("&Dates"), {{tr("Day first"), static_cast<int>(DateOrder::DayFirst)},
                                 {tr("Month first"), static_cast<int>(DateOrder::MonthFirst)}});
    m_decimal = add(tr("Decimal &mark"), {{tr("Point"), static_cast<int>(DecimalMark::Point)},
                                          {tr("Comma"), static_cast<int>(DecimalMark::Comma)}});
    QList<std::pair<QString, QVariant>> encodings;
    for (const char* name : {"windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254",
                             "windows-1255", "windows-1256", "ISO-8859-1", "ISO-8859-15", "macintosh",
                             "Shift_JIS", "GB18030", "Big5", "EUC-KR", "UTF-16LE", "UTF-16BE"})
        encodings.emplace_back(name, name);
    m_encoding = add(tr("E&ncoding"), encodings);
    m_encoding->setItemText(0, "UTF-8");
}

QComboBox* ImportOptions::add(const QString& caption, const QList<std::pair<QString, QVariant>>& choices) {
    QComboBox* box = makeComboBox({});
    box->addItem(tr("Auto"));
    for (const auto& [title, value] : choices)
        box->addItem(title, value);
    layout()->addWidget(labelled(caption, box));
    return box;
}

ReadOptions ImportOptions::chosen() const {
    return {.encoding = m_encoding->currentData().toString().toStdString(),
            .separator = static_cast<char>(m_separator->currentData().toInt()),
            .hasHeader = m_header->currentIndex() == 0 ? std::nullopt
                                                       : std::optional(m_header->currentData().toBool()),
            .dateOrder = static_cast<DateOrder>(m_dates->currentData().toInt()),
            .decimalMark = static_cast<DecimalMark>(m_decimal->currentData().toInt()),
            .mends = {.dateOrder = "Choose Day first or Month first under Dates.",
                      .decimalMark = "Choose Point or Comma under Decimal mark.",
                      .encoding = "Choose another under Encoding, such as windows-1252.",
                      .wideEncoding = "Choose UTF-16LE under Encoding, or save it as CSV or JSON in UTF-8."}};
}

void ImportOptions::onChange(const std::function<void(bool)>& changed) {
    for (QComboBox* box : {m_separator, m_header, m_dates, m_decimal, m_encoding})
        connect(box, &QComboBox::activated, this,
                [changed, changesColumns = box != m_dates && box != m_decimal] { changed(changesColumns); });
}

void ImportOptions::showFor(const RecordLayout& layout, bool isPasted) {
    const bool isCsv = layout.format == RecordFormat::Csv;
    for (QComboBox* box : {m_separator, m_header, m_dates, m_decimal})
        box->setEnabled(isCsv);
    m_encoding->setEnabled(!isPasted);
    const auto showFound = [isCsv](QComboBox* box, const QVariant& value) {
        const int found = box->findData(value);
        box->setItemText(0, isCsv && found > 0 && box->currentIndex() == 0
                                ? tr("Auto: %1").arg(box->itemText(found).toLower())
                                : tr("Auto"));
    };
    showFound(m_separator, int{layout.separator});
    showFound(m_header, layout.hasHeader);
}

} // namespace keyloom::gui
