#pragma once

#include "app/gui/widgets/grid.h"
#include "core/formats/records/record_import.h"

namespace keyloom::gui {

/// A read-only grid that asks for each cell as it comes into view.
class ImportTable : public Grid {
public:
    struct Cell {
        enum class Look { Plain, Muted, Fault, Choice };
        QString text;
        Look look = Look::Plain;
    };
    using Import = std::shared_ptr<const RecordImport>;

    explicit ImportTable(const QString& name);

    /// A row for each column of the source: its heading and a value, and last, what it fills.
    void showMapping(const std::vector<RecordColumn>& columns);
    /// The records by line, with the values that keep them from being items marked.
    void showRecords(const Import& import);
    void showFaults(const Import& import);

private:
    class Cells;
    void present(const QStringList& headings, std::size_t rows, std::function<Cell(std::size_t, int)> cellAt);

    Cells* m_cells;
};

/// "line 7: …", for a list in a message.
QString faultInWords(const RecordImport::Fault& fault);

} // namespace keyloom::gui
