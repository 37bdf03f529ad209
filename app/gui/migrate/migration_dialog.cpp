#include "app/gui/migrate/migration_dialog.h"

#include "app/gui/cost/cost_page.h"
#include "app/gui/cost/costs.h"
#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "app/gui/migrate/baselines.h"
#include "app/gui/migrate/report_view.h"
#include "app/gui/migrate/run_dialog.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/migrate/migration_text.h"
#include "core/support/error.h"

#include <QFileInfo>

namespace keyloom::gui {
namespace {

using migrate::Block;
using migrate::Migration;

constexpr const char* dialogName = "migrationDialog";

class MigrationDialog : public QDialog {
public:
    MigrationDialog(MainWindow& window, Workspace& workspace)
        : QDialog(&workspace), m_window(window), m_workspace(workspace), m_from(makeComboBox({})),
          m_report(new ReportView(tr("Migration steps"))), m_state(makeLabel({}, "muted")),
          m_run(makeButton(tr("Run on an Endpoint…"), [this] { showRunDialog(m_workspace, m_migration); })),
          m_job(workspace.document().jobs(), this) {
        setObjectName(dialogName);
        setAttribute(Qt::WA_DeleteOnClose);
        QVBoxLayout* column = makeColumn(this, {16, 14, 16, 14}, 12);
        QHBoxLayout* top = makeRow(nullptr, {}, 8);
        column->addLayout(top);
        top->addWidget(labelled(tr("Migrate &from"), m_from), 1);
        top->addWidget(makeButton(tr("Another File…"), [this] { chooseFile(); }), 0, Qt::AlignBottom);
        column->addWidget(m_report, 1);
        QHBoxLayout* buttons = makeRow(nullptr, {}, 8);
        column->addLayout(buttons);
        buttons->addWidget(makeButton(tr("Copy as Markdown"), [this] {
            m_report->copyAsMarkdown();
            m_state->setText(tr("Copied."));
        }));
        buttons->addWidget(m_state, 1);
        buttons->addWidget(makeButton(tr("Close"), [this] { close(); }));
        buttons->addWidget(m_run);
        for (QPushButton* button : findChildren<QPushButton*>())
            button->setAutoDefault(false);
        resize(QSize(900, 680).boundedTo(window.size() - QSize(60, 60)));

        connect(m_from, &QComboBox::activated, this, [this](int row) {
            m_chosen = m_baselines[static_cast<std::size_t>(row)];
            refresh();
        });
        connect(&workspace.document(), &Document::modelChanged, this, &MigrationDialog::refresh,
                Qt::QueuedConnection);
        connect(&workspace.file(), &DocumentFile::settled, this, [this] {
            m_read = {};
            refresh();
        });
        connect(&CostPage::of(workspace).costs(), &Costs::inputsChanged, this, [this] {
            if (m_prices != savedPrices())
                refresh();
        });
        refresh();
        m_from->setFocus();
    }

private:
    void chooseFile() {
        const QString path = m_window.files().askWhatToRead(tr("Migrate from"), tr("Models (*.json)"));
        if (path.isEmpty())
            return;
        m_chosen = {tr("The file %1").arg(QFileInfo(path).fileName()), nullptr, path};
        m_read = {};
        refresh();
    }

    /// Lists the versions again, and returns the one to compare with.
    Baseline listBaselines() {
        m_baselines = baselinesOf(m_window, m_workspace);
        auto current = m_baselines.begin();
        if (m_chosen) {
            current = std::ranges::find_if(m_baselines, [&](const Baseline& each) {
                return each.title == m_chosen->title && each.model == m_chosen->model;
            });
            if (current == m_baselines.end())
                current = m_baselines.insert(current, *m_chosen);
        }
        QStringList titles;
        for (const Baseline& baseline : m_baselines)
            titles << baseline.title;
        setChoices(m_from, titles, static_cast<int>(current - m_baselines.begin()));
        return *current;
    }

    void refresh() {
        setWindowTitle(tr("Migration to %1").arg(m_workspace.file().title()));
        Baseline from = listBaselines();
        if (!from.model && from.path == m_read.path)
            from.model = m_read.model;
        m_prices = savedPrices();
        m_run->setEnabled(false);
        m_state->setText(tr("Comparing…"));
        const auto compare = [this, from, prices = m_prices,
                              newer = m_workspace.document().snapshot()](Task& task) mutable -> Jobs::Finish {
            try {
                if (!from.model)
                    from.model = std::make_shared<const Model>(openFile(from.path.toStdString(), task).model);
                const auto migration = std::make_shared<const Migration>(
                    migrate::planMigration(*from.model, *newer, {}, prices, task));
                return [this, from, migration, blocks = describe(*migration)] {
                    if (!from.path.isEmpty())
                        m_read = from;
                    present(migration, blocks);
                };
            } catch (const Error& error) {
                return [this, message = std::string(error.what())] {
                    present(nullptr, {{Block::Kind::Warning, message}});
                };
            }
        };
        m_job.start(tr("Comparing versions"), compare,
                    [this] { present(nullptr, {{Block::Kind::Warning, "Stopped."}}); });
    }

    void present(std::shared_ptr<const Migration> migration, migrate::Blocks blocks) {
        m_migration = std::move(migration);
        m_report->setBlocks(std::move(blocks));
        m_state->clear();
        m_run->setEnabled(m_migration && !m_migration->steps.empty() && m_migration->faults.empty());
    }

    MainWindow& m_window;
    Workspace& m_workspace;
    QComboBox* m_from;
    ReportView* m_report;
    QLabel* m_state;
    QPushButton* m_run;
    std::vector<Baseline> m_baselines;
    /// Until the user chooses, the likeliest is used.
    std::optional<Baseline> m_chosen;
    /// The file that was last read, with its model.
    Baseline m_read;
    /// Those that the estimates are at.
    cost::Prices m_prices;
    std::shared_ptr<const Migration> m_migration;
    LatestJob m_job;
};

} // namespace

void showMigrationDialog(MainWindow& window, Workspace& workspace) {
    auto* dialog = workspace.findChild<QDialog*>(dialogName);
    if (!dialog || !dialog->isVisible())
        dialog = new MigrationDialog(window, workspace);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace keyloom::gui
