#pragma once

#include "app/gui/document/document.h"

#include <QWidget>

class QTabBar;
class QVBoxLayout;

namespace keyloom::gui {

class ItemsView;
class NoticeBar;
class RecordsView;

/// A tab for each table and index, and one for the records behind them.
class SamplesPanel : public QWidget {
public:
    explicit SamplesPanel(Document& document);

    ItemsView& items() const { return *m_items; }
    RecordsView& records() const { return *m_records; }
    void showIndex(std::size_t table, std::size_t index);
    void showRecords();
    /// Back from the records to the table or index last shown.
    void showItems();
    /// With -1, the previous.
    void showNextTab(int step);
    /// Puts a strip between the tabs and the items.
    void addAboveItems(QWidget* strip);

private:
    void refreshTabs();
    void refreshNotice();
    void followSelection();

    Document& m_document;
    QTabBar* m_tabs;
    ItemsView* m_items;
    RecordsView* m_records;
    QWidget* m_itemsPage;
    QVBoxLayout* m_itemsColumn;
    NoticeBar* m_notice;
    /// By tab: its table and index.
    std::vector<std::pair<std::size_t, std::size_t>> m_views;
    bool m_showsRecords = false;
};

} // namespace keyloom::gui
