#pragma once

#include "core/exports/export_formats.h"
#include "core/formats/formats.h"

#include <QObject>

namespace keyloom::gui {

class MainWindow;
class Workspace;

/// Opening, saving and closing, and the questions that they ask.
class Files : public QObject {
public:
    explicit Files(MainWindow& window);

    void newModel();
    /// Any format, in the background, into a tab of its own. `dataFolder` replaces the samples; the model
    /// is then a copy, so that saving can't overwrite the file's own samples.
    void open(const QString& path, const QString& dataFolder = {});
    void chooseAndOpen();
    /// Opens the work that crashes left unsaved.
    void recover();

    void save(Workspace& workspace, const std::function<void()>& saved = {});
    void saveAs(Workspace& workspace, const std::function<void()>& saved = {});
    /// Asks before losing changes. False if it stays open: then, if it was only to be saved first, it closes
    /// later and `closedLater` is called.
    bool close(Workspace& workspace, const std::function<void()>& closedLater = {});
    void exportModel(Workspace& workspace, const ExportFormat& format);

    /// Empty if the user cancels. `suffix` has its dot, and `name` is offered in place of the model's.
    QString askWhereToWrite(Workspace& workspace, const QString& title, const QString& suffix,
                            const QString& name = {});
    QString askWhatToRead(const QString& title, const QString& filter);
    static QStringList recent();

private:
    void show(const QString& path, OpenedFile opened);
    static void remember(const QString& path);

    MainWindow& m_window;
};

} // namespace keyloom::gui
