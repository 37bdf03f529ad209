#include "app/gui/design/design_dialog.h"

#include "app/gui/cost/costs.h"
#include "app/gui/data/dialog_parts.h"
#include "app/gui/design/design_pages.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/row_list.h"
#include "app/gui/window/workspace.h"

#include <QCheckBox>
#include <QProgressBar>
#include <QTextBrowser>
#include <QTimer>

namespace keyloom::gui {
namespace {

class DesignDialog : public QDialog {
public:
    explicit DesignDialog(Workspace& workspace)
        : QDialog(&workspace), m_workspace(workspace), m_designed(workspace.document().snapshot()) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Design keys"));
        QVBoxLayout* column = makeColumn(this, {16, 14, 16, 14}, 10);
        column->addLayout(makeOptions());
        column->addWidget(m_list);
        column->addWidget(m_tabs);
        column->addWidget(m_page, 1);
        column->addLayout(makeFooter());

        m_list->setMarksLead(true);
        m_list->fitToRows(3);
        m_page->setAccessibleName(tr("Details"));
        m_page->setTabChangesFocus(true);
        connect(m_list, &RowList::rowSelected, this, [this](std::size_t row) { showOffer(row); });
        connect(m_tabs, &QTabBar::currentChanged, this, [this] { showPage(); });
        connect(&m_ticker, &QTimer::timeout, this,
                [this] { m_progress->setValue(qRound(m_task->fraction() * 100)); });
        connect(this, &QDialog::accepted, this, [this] { apply(); });
        connect(this, &QDialog::finished, this, [this] { m_task->cancel(); });
        resize(920, 600);
        m_list->setFocus();
        start();
    }

private:
    QCheckBox* makeOption(const QString& caption, const QString& help, bool DesignOptions::* option) {
        auto* box = new QCheckBox(caption);
        box->setAccessibleName(QString(caption).remove('&'));
        box->setToolTip(asToolTip(help));
        connect(box, &QCheckBox::toggled, this, [this, option](bool checked) {
            m_options.*option = checked;
            start();
        });
        return box;
    }

    QLayout* makeOptions() {
        QHBoxLayout* row = makeRow(nullptr, {}, 18);
        row->addWidget(makeOption(tr("Lowest &bill first"),
                                  tr("Puts the bill before the number of global indexes."),
                                  &DesignOptions::billFirst));
        row->addWidget(
            makeOption(tr("&Keep table keys"),
                       tr("For a table that holds data: derived table keys stay, as pinned ones always do."),
                       &DesignOptions::keepTableKeys));
        row->addWidget(makeOption(tr("&Multi-attribute keys"),
                                  tr("Lets each side of a global index's key be up to four attributes."),
                                  &DesignOptions::multiAttributeKeys));
        row->addWidget(
            makeOption(tr("C&ompact items"),
                       tr("In a new design: short prefixes, and nothing stored that the keys say already."),
                       &DesignOptions::compact));
        row->addStretch();
        return row;
    }

    QLayout* makeFooter() {
        QHBoxLayout* row = makeRow(nullptr, {}, 8);
        m_progress->setAccessibleName(tr("Progress"));
        m_progress->setTextVisible(false);
        m_progress->setFixedWidth(160);
        m_status->setAccessibleName(tr("Status"));
        m_status->setWordWrap(true);
        row->addWidget(m_progress);
        row->addWidget(m_status, 1);
        m_apply = addAnswers(*this, *row, tr("Apply"));
        return row;
    }

    void setStatus(const QString& text, const char* look) {
        m_status->setText(text);
        setLook(m_status, look);
    }

    void setBusy(bool busy) {
        m_progress->setValue(0);
        m_progress->setVisible(busy);
        busy ? m_ticker.start(50) : m_ticker.stop();
    }

    /// What is on show stays until the new offers come, but can't be applied.
    void start() {
        if (m_task)
            m_task->cancel();
        setBusy(true);
        setStatus(tr("Designing keys…"), "muted");
        m_apply->setEnabled(false);
        const int run = ++m_run;
        const auto work = [this, run, model = m_designed, options = m_options](Task& task) -> Jobs::Finish {
            return [this, run, offers = offersFor(*model, options, task)] {
                if (run == m_run)
                    showOffers(offers);
            };
        };
        m_task = m_workspace.document().jobs().start(this, {}, work, [this, run](const QString& error) {
            if (run != m_run)
                return;
            m_offers.clear();
            setBusy(false);
            setStatus(error, "error");
        });
    }

    void showOffers(const std::vector<DesignOffer>& offers) {
        m_offers = offers;
        setBusy(false);
        std::vector<ListRow> rows;
        rows.reserve(offers.size());
        for (const DesignOffer& offer : offers)
            rows.push_back(
                {.title = offer.changesModel ? qs(offer.design.title) : tr("As it is"),
                 .note = qs(offer.design.summary()),
                 .mark = offer.design.unserved.empty() ? ListRow::Mark::Good : ListRow::Mark::Warning});
        m_list->setRows(std::move(rows));
        m_list->showSelected(0);
        showOffer(0);
    }

    void showOffer(std::size_t row) {
        if (row >= m_offers.size())
            return;
        m_chosen = row;
        m_pages = pagesOf(m_offers, row);
        QStringList titles;
        for (const DesignPage& page : m_pages)
            titles << page.title;
        const auto shown = titles.indexOf(m_tabs->tabText(m_tabs->currentIndex()));
        setTabs(m_tabs, titles, std::max(0, static_cast<int>(shown)));
        showPage();
        if (m_ticker.isActive())
            return;
        const DesignOffer& offer = m_offers[row];
        m_apply->setEnabled(offer.changesModel);
        if (offer.design.needsNewTable)
            setStatus(tr("Table keys change. A table that holds data needs a migration."), "warning");
        else
            setStatus(offer.changesModel ? tr("Table keys stay as they are.") : QString(), "good");
    }

    void showPage() {
        if (const auto page = static_cast<std::size_t>(m_tabs->currentIndex()); page < m_pages.size())
            m_page->setHtml(m_pages[page].html);
    }

    void apply() {
        Document& document = m_workspace.document();
        const Design& design = m_offers.at(m_chosen).design;
        if (document.snapshot() != m_designed) {
            Q_EMIT document.refused(
                tr("The model has changed since its keys were designed. Design them again."));
            return;
        }
        document.edit(tr("Design keys"), [&](Model& model) { model = design.model; });
        std::vector<std::string> unserved;
        unserved.reserve(design.unserved.size());
        for (const UnservedRead& read : design.unserved)
            unserved.push_back(read.text());
        m_workspace.notice().postList(
            unserved.empty() ? NoticeBar::Tone::Info : NoticeBar::Tone::Warning,
            tr("Keys designed: %1. The reasons are in the descriptions.").arg(qs(design.summary())),
            unserved);
    }

    Workspace& m_workspace;
    Document::Snapshot m_designed;
    DesignOptions m_options{.prices = savedPrices()};
    /// The newest run, and its number.
    std::shared_ptr<Task> m_task;
    int m_run = 0;
    QTimer m_ticker;

    std::vector<DesignOffer> m_offers;
    std::size_t m_chosen = 0;
    std::vector<DesignPage> m_pages;

    RowList* m_list = new RowList(tr("Designs"));
    QTabBar* m_tabs = makeTabBar(tr("Pages"));
    QTextBrowser* m_page = new QTextBrowser;
    QProgressBar* m_progress = new QProgressBar;
    QLabel* m_status = makeLabel();
    QPushButton* m_apply = nullptr;
};

} // namespace

void showDesignDialog(Workspace& workspace) {
    workspace.commitCell();
    (new DesignDialog(workspace))->open();
}

} // namespace keyloom::gui
