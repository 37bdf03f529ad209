#pragma once

#include "core/migrate/blocks.h"

#include <QTextBrowser>

namespace keyloom::gui {

/// Shows a report's blocks, to be read and selected.
class ReportView : public QTextBrowser {
public:
    explicit ReportView(const QString& name);

    void setBlocks(migrate::Blocks blocks);
    /// The whole report, also where a long table is cut short on the screen.
    void copyAsMarkdown() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void showBlocks();

    migrate::Blocks m_blocks;
};

} // namespace keyloom::gui
