#pragma once

#include "app/gui/cost/cost_view.h"
#include "core/cost/bill_text.h"

namespace keyloom::gui {

class SheetView;
class Workspace;

/// A tab that is mostly one sheet.
class SheetTab : public CostView {
public:
    cost::Detail detail() const override { return cost::Detail::Arithmetic; }
    /// Opens that line's arithmetic, once the sheet is up to date.
    void openLater(std::size_t line) { m_toOpen = line; }

protected:
    SheetTab(const QString& name, Workspace& workspace);
    SheetView& sheet() const { return *m_sheet; }
    Jobs::Finish showing(cost::Sheet sheet);

private:
    SheetView* m_sheet;
    std::optional<std::size_t> m_toOpen;
};

SheetTab* makePatternsTab(Workspace& workspace);
SheetTab* makeIndexesTab(Workspace& workspace);
SheetTab* makePartitionsTab(Workspace& workspace);

} // namespace keyloom::gui
