#pragma once

#include <QPointer>
#include <QSplitter>

namespace keyloom::gui {

/// Height that a page in the top pane of a splitter takes from the pane under it, while it is on show.
class BorrowedRoom {
public:
    /// Grows the page towards `height`, up to that share of both panes. It does so once until `giveBack`.
    void take(const QWidget& page, int height, double mostShare = 0.6);
    /// Unless the user has moved the splitter since.
    void giveBack();

private:
    QPointer<QSplitter> m_splitter;
    QList<int> m_before;
    QList<int> m_after;
};

} // namespace keyloom::gui
