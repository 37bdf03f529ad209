#pragma once

#include "app/gui/diagram/borrowed_room.h"
#include "app/gui/document/jobs.h"
#include "core/exports/export_preview.h"

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace keyloom::gui {

class CodeView;
class NoticeBar;
class Workspace;

/// Any export, made again after each edit while it is on show.
class CodePage : public QWidget {
    Q_OBJECT

public:
    explicit CodePage(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// What a preview is of.
    struct Subject {
        const ExportFormat* format = nullptr;
        std::shared_ptr<const Model> model;
        /// A table's name or a pattern's.
        std::string part;
        std::map<std::string, std::string> parameters;
        cost::Prices prices;
        bool operator==(const Subject&) const = default;
    };

    const ExportFormat& format() const;
    void choosePart(int choice);
    void showParts(const std::string& chosen);
    void refresh();
    void present(const ExportPreview& preview);
    void copy();

    Workspace& m_workspace;
    QComboBox* m_formats;
    QComboBox* m_parts;
    QPushButton* m_copy;
    QPushButton* m_save;
    NoticeBar* m_notice;
    CodeView* m_view;
    QLabel* m_hint;
    QStackedWidget* m_pages;
    BorrowedRoom m_room;
    LatestJob m_job;
    Subject m_asked;
    /// The format whose text the view holds.
    const ExportFormat* m_listed = nullptr;
};

} // namespace keyloom::gui
