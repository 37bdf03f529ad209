#include "app/gui/diagram/borrowed_room.h"

namespace keyloom::gui {

void BorrowedRoom::take(const QWidget& page, int height, double mostShare) {
    if (m_splitter)
        return;
    for (QWidget* parent = page.parentWidget(); parent && !m_splitter; parent = parent->parentWidget())
        m_splitter = qobject_cast<QSplitter*>(parent);
    if (!m_splitter)
        return;
    QList<int> sizes = m_before = m_splitter->sizes();
    int extra = std::max(
        0, std::min(height - page.height(), static_cast<int>((sizes[0] + sizes[1]) * mostShare) - sizes[0]));
    const bool folds = mostShare >= 1 && sizes[1] - extra < 12 * page.fontMetrics().height();
    if (folds)
        extra = sizes[1];
    sizes[0] += extra;
    sizes[1] -= extra;
    m_splitter->setCollapsible(1, folds);
    m_splitter->setSizes(sizes);
    m_untouched =
        QObject::connect(m_splitter, &QSplitter::splitterMoved, &page, [] {}, Qt::SingleShotConnection);
}

void BorrowedRoom::giveBack() {
    if (!m_splitter)
        return;
    if (QObject::disconnect(m_untouched) || m_splitter->sizes().value(1) == 0)
        m_splitter->setSizes(m_before);
    m_splitter->setCollapsible(1, false);
    m_splitter.clear();
}

void BorrowedRoom::unfold(const QWidget& pane) {
    auto* splitter = qobject_cast<QSplitter*>(pane.parentWidget());
    QList<int> sizes = splitter->sizes();
    if (sizes[1] != 0)
        return;
    sizes[1] = sizes[0] / 2;
    sizes[0] -= sizes[1];
    splitter->setSizes(sizes);
}

} // namespace keyloom::gui
