#pragma once

#include "app/gui/records/records_model.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace keyloom::gui {

/// A spreadsheet for the selected entity's samples, or the selected table's literal items.
class RecordsView : public QWidget {
public:
    explicit RecordsView(Document& document);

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
};

} // namespace keyloom::gui
