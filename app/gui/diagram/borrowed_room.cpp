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
    const int extra = std::max(
        0, std::min(height - page.height(), static_cast<int>((sizes[0] + sizes[1]) * mostShare) - sizes[0]));
    sizes[0] += extra;
    sizes[1] -= extra;
    m_splitter->setSizes(sizes);
    m_after = m_splitter->sizes();
}

void BorrowedRoom::giveBack() {
    if (m_splitter && m_splitter->sizes() == m_after)
        m_splitter->setSizes(m_before);
    m_splitter.clear();
}

} // namespace keyloom::gui
