#pragma once

#include "app/gui/findings/findings.h"

#include <QListView>

class QPushButton;

namespace keyloom::gui {

/// A row for each finding. Only the rows on screen have buttons, and only their fixes are looked for.
class FindingsList : public QListView {
    Q_OBJECT

public:
    enum class Request { Example, Fix, Accept };

    FindingsList(Document& document, const Findings& findings);

    std::optional<std::size_t> currentRow() const;
    /// As a click on the row does.
    void choose(std::size_t row);

Q_SIGNALS:
    /// By a click, an arrow key or Enter.
    void chosen(std::size_t row);
    /// For the current row.
    void requested(keyloom::gui::FindingsList::Request request);
    /// Another finding is current, or none.
    void currentMoved();

protected:
    void updateGeometries() override;
    void scrollContentsBy(int dx, int dy) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Rows;
    class Delegate;
    struct Buttons {
        QWidget* strip;
        QPushButton* example;
        QPushButton* fix;
    };
    /// The title of a finding's best fix, or none. One from an earlier model stays until it is replaced.
    struct FixTitle {
        QString title;
        bool isFresh = true;
    };

    void refresh();
    void placeButtons();
    Buttons makeButtons(std::size_t position);
    void lookForFix(std::size_t row);
    int buttonsWidth(int row) const;

    const Findings& m_findings;
    Rows* m_rows;
    std::shared_ptr<const Report> m_report;
    /// From the first row on screen down.
    std::vector<Buttons> m_buttons;
    std::size_t m_firstOnScreen = 0;
    /// By the finding's message.
    QHash<QString, FixTitle> m_fixTitles;
    LatestJob m_fixJob;
    std::optional<std::size_t> m_soughtRow;
    bool m_quiet = false;
};

} // namespace keyloom::gui
