#pragma once

#include <QScrollArea>

namespace keyloom::gui {

class Files;

struct Example {
    QString path;
    QString name;
    QString description;
};
const std::vector<Example>& bundledExamples();

/// What the window shows with no model open.
class StartPage : public QScrollArea {
public:
    explicit StartPage(Files& files);

protected:
    void showEvent(QShowEvent* event) override;

private:
    Files& m_files;
    QWidget* m_recent;
};

} // namespace keyloom::gui
