#pragma once

#include "app/gui/widgets/row_list.h"

class QLabel;

namespace keyloom::gui {

/// Wrapping text after a mark. With no text it is hidden.
class MarkedNote : public QWidget {
public:
    explicit MarkedNote(const QString& name);
    void setNote(ListRow::Mark mark, const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_text;
    ListRow::Mark m_mark = ListRow::Mark::None;
};

} // namespace keyloom::gui
