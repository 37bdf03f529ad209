#include "app/gui/patterns/marked_note.h"

#include "app/gui/look/painting.h"
#include "app/gui/widgets/parts.h"

namespace keyloom::gui {

MarkedNote::MarkedNote(const QString& name) : m_text(makeLabel()) {
    setAccessibleName(name);
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignTop);
    QSizePolicy wrapping(QSizePolicy::Ignored, QSizePolicy::Preferred);
    wrapping.setHeightForWidth(true);
    m_text->setSizePolicy(wrapping);
    makeRow(this)->addWidget(m_text);
}

void MarkedNote::setNote(ListRow::Mark mark, const QString& text) {
    m_mark = mark;
    m_text->setText(text.left(1000));
    setLook(m_text, mark == ListRow::Mark::None ? "muted" : "");
    layout()->setContentsMargins(mark == ListRow::Mark::None ? 0 : 20, 0, 0, 0);
    setAccessibleDescription(text);
    setVisible(!text.isEmpty());
    update();
}

void MarkedNote::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QRect firstLine(0, 0, width(), m_text->fontMetrics().height());
    drawIconLeft(painter, firstLine, markIcon(m_mark));
}

} // namespace keyloom::gui
