#pragma once

#include "app/gui/diagram/borrowed_room.h"
#include "app/gui/document/document.h"

#include <QAbstractScrollArea>

class QLabel;

namespace keyloom::gui {

class DiagramScene;

/// The diagram. It follows the model only while it is on show.
class DiagramView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit DiagramView(Document& document);

    /// Null until it is first shown; it may be behind the model.
    const std::shared_ptr<const DiagramScene>& scene() const { return m_scene; }
    double zoom() const { return m_zoom; }
    /// From the scene to the viewport.
    QTransform transform() const;

Q_SIGNALS:
    /// Enter or a double click on the selected part.
    void activated();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// How the zoom follows the view's and the diagram's size.
    enum class Fit { WhileReadable, Whole, No };

    void addZoomButtons();
    void refresh();
    void present();
    void showHint(const QString& text);
    void followSelection();
    std::optional<std::size_t> selectedNode() const;
    std::optional<std::size_t> nodeAt(QPoint position) const;
    void select(std::optional<std::size_t> node);
    void moveSelection(QPoint direction);
    void reveal(std::size_t node);
    void pan(QPoint distance);
    double wholeZoom() const;
    void fit(Fit how);
    /// Keeps what is under `anchor` there.
    void zoomTo(double zoom, QPoint anchor);
    void zoomBy(double factor);

    Document& m_document;
    LatestJob m_job;
    std::shared_ptr<const DiagramScene> m_scene;
    /// The chart of the scene's model, which is new after every edit.
    std::shared_ptr<const Chart> m_shown;
    QLabel* m_hint;
    QWidget* m_buttons;
    BorrowedRoom m_room;
    double m_zoom = 1;
    Fit m_fit = Fit::WhileReadable;
    /// Where the pointer last was, while a button is down.
    std::optional<QPoint> m_grip;
    bool m_isPanning = false;
};

} // namespace keyloom::gui
