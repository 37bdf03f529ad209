#pragma once

#include "core/formats/records/reading.h"

#include <QWidget>

class QComboBox;

namespace keyloom::gui {

/// The choices that settle what a source's text leaves in doubt.
class ImportOptions : public QWidget {
public:
    ImportOptions();

    /// With mends that name these controls.
    ReadOptions chosen() const;
    /// `changed` is told whether the source may now have other columns.
    void onChange(const std::function<void(bool)>& changed);
    /// Shows what was worked out, and disables what does not apply.
    void showFor(const RecordLayout& layout, bool isPasted);

private:
    QComboBox* add(const QString& caption, const QList<std::pair<QString, QVariant>>& choices);

    QComboBox* m_separator = nullptr;
    QComboBox* m_header = nullptr;
    QComboBox* m_dates = nullptr;
    QComboBox* m_decimal = nullptr;
    QComboBox* m_encoding = nullptr;
};

} // namespace keyloom::gui
