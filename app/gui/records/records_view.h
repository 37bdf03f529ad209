#pragma once

#include "app/gui/records/records_model.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace keyloom::gui {

/// A spreadsheet for the selected entity's samples, or the selected table's literal items.
class RecordsView : public QWidget {
public:
    /// Gets pasted text that can't go into the grid as it stands, and what its columns fill if it has no
    /// header.
    using Importer = std::function<void(const std::string& text, const std::vector<std::string>& unheaded)>;

    explicit RecordsView(Document& document);
    void setImporter(Importer importer) { m_importer = std::move(importer); }

    /// The choice of owner and the new-column box, for the panel's bar.
    QWidget* controls() const { return m_controls; }
    /// Whose records are shown, or would be.
    RecordOwner owner() const { return m_owner; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void followItem();
    void showRefusal();
    void choose(const QModelIndex& cell);
    void addColumn();
    void paste();
    void deleteSelected(bool wholeRows);
    /// The rows are those that the user saw, so the edit is refused if the records change first.
    Document::Edit guarded(const Document::Edit& change) const;
    /// Off the GUI thread if it crosses many rows.
    void editRows(const QString& title, std::size_t rows, const Document::Edit& change);

    Document& m_document;
    RecordsModel* m_model;
    Grid* m_grid;
    QLabel* m_refusal;
    QWidget* m_controls;
    QComboBox* m_owners;
    QLineEdit* m_newColumn;
    RecordOwner m_owner{true, 0};
    std::vector<std::string> m_moreColumns;
    Importer m_importer;
};

} // namespace keyloom::gui
