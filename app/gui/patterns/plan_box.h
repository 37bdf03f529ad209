#pragma once

#include <QTextEdit>

namespace keyloom::gui {

/// The lines of a plan or of a write's impact, with their holes highlighted. It is as tall as they are, and
/// they can be copied.
class PlanBox : public QTextEdit {
public:
    explicit PlanBox(const QString& name);
    void setLines(const QStringList& lines);

protected:
    void changeEvent(QEvent* event) override;

private:
    void highlight();
};

} // namespace keyloom::gui
