#pragma once

#include <QPointer>
#include <QSplitter>

namespace keyloom::gui {

/// Height that a page in the top pane of a splitter takes from the pane under it, while it is on show.
class BorrowedRoom {
public:
    /// Grows the page towards `height`, up to that share of both panes. It does so once until `giveBack`.
    /// The pane under it folds away if too little of it would be left to use.
    void take(const QWidget& page, int height, double mostShare = 1);
    /// Unless the user has moved the splitter since.
    void giveBack();
    /// Gives a folded pane half of the room, as it is wanted now.
    static void unfold(const QWidget& pane);

private:
    QPointer<QSplitter> m_splitter;
    QList<int> m_before;
    /// Ends when the user moves the splitter.
    QMetaObject::Connection m_untouched;
};

} // namespace keyloom::gui
