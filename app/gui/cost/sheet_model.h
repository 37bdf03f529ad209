#pragma once

#include "core/cost/bill_text.h"

#include <QAbstractItemModel>

namespace keyloom::gui {

/// A sheet's lines, each with its steps as children.
class SheetModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Rows keep their places, so that what is open, current or being read stays so.
    void show(std::shared_ptr<const cost::Sheet> sheet);
    const std::shared_ptr<const cost::Sheet>& sheet() const { return m_sheet; }
    /// Null unless the index is that of a line, or of a step.
    const cost::Line* lineAt(const QModelIndex& index) const;
    const cost::Step* stepAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void resize(const QModelIndex& parent, int rows);

    std::shared_ptr<const cost::Sheet> m_sheet = std::make_shared<cost::Sheet>();
    /// The steps of each line, as views know them. While a new sheet is taken in, it differs from that.
    std::vector<int> m_steps;
};

} // namespace keyloom::gui
