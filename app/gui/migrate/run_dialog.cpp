#include "app/gui/migrate/run_dialog.h"

#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "app/gui/migrate/report_view.h"
#include "app/gui/remote/connection_form.h"
#include "app/gui/remote/remote_dialog.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/workspace.h"
#include "core/migrate/migration_text.h"
#include "core/migrate/run_text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace keyloom::gui {
namespace {

using migrate::Block;
using migrate::Migration;
using Tone = NoticeBar::Tone;

QLineEdit* makeField(const QString& placeholder, const char* pattern) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(pattern), field));
    return field;
}

/// Apply is offered once a dry run with the same choices has shown the account and checked the tables.
class RunDialog : public RemoteDialog {
public:
    RunDialog(Workspace& workspace, std::shared_ptr<const Migration> migration)
        : RemoteDialog(workspace, workspace.document().jobs(),
                       tr("Migrate to %1").arg(workspace.file().title())),
          m_migration(std::move(migration)), m_writeUnits(makeField(tr("a safe rate"), "[1-9][0-9]{0,8}")),
          m_readUnits(makeField(tr("a safe rate"), "[1-9][0-9]{0,8}")),
          m_share(makeField(tr("all, or such as 2/4"), "[0-9]{1,6}/[0-9]{1,6}")),
          m_drop(new QCheckBox(tr("Allow dr&opping"))),
          m_refresh(new QCheckBox(tr("Re&fresh earlier copies"))),
          m_report(new ReportView(tr("Migration result"))),
          m_copy(addButton(tr("Copy as Markdown"), [this] { m_report->copyAsMarkdown(); })),
          m_dryRun(addButton(tr("Dry Run"), [this] { start(false); })),
          m_apply(addButton(tr("Apply"), [this] { start(true); })) {
        layOut();
        // It is never the default button, so that a second Enter changes nothing.
        m_apply->setAutoDefault(false);
        m_copy->setAutoDefault(false);
        setLook(m_apply, "primary");
        connect(&connection(), &ConnectionForm::changed, this, &RunDialog::startOver);
        connect(m_drop, &QCheckBox::toggled, this, &RunDialog::startOver);
        connect(m_refresh, &QCheckBox::toggled, this, &RunDialog::startOver);
        startOver();
        resize(QSize(860, 620).boundedTo(workspace.window()->size() - QSize(60, 60)));
    }

private:
    void layOut() {
        const std::vector<migrate::Step>& steps = m_migration->steps;
        const bool copies =
            std::ranges::find(steps, migrate::Step::Kind::Copy, &migrate::Step::kind) != steps.end();
        auto* choices = new QWidget;
        QHBoxLayout* row = makeRow(choices, {}, 10);
        row->addWidget(labelled(tr("&Write units a second"), m_writeUnits), 1);
        row->addWidget(labelled(tr("&Read units a second"), m_readUnits), 1);
        row->addWidget(labelled(tr("This machine's &segments"), m_share), 1);
        for (QCheckBox* box : {m_drop, m_refresh}) {
            box->setAccessibleName(box->text().remove('&'));
            row->addWidget(box, 0, Qt::AlignBottom);
        }
        m_drop->setToolTip(tr("Drop indexes, remove attributes, turn on a time to live, and in a refresh, "
                              "delete copies whose original is gone"));
        m_refresh->setToolTip(
            tr("Replace copies that differ from the old table. Only while nothing writes to the new one."));
        m_drop->setVisible(copies || std::ranges::any_of(steps, &migrate::Step::drops));
        m_refresh->setVisible(copies);
        lockWhileBusy(choices);
        body().addWidget(choices);
        body().addWidget(m_report, 1);
    }

    void offerApply(bool offered) {
        m_apply->setEnabled(offered);
        m_dryRun->setAutoDefault(!offered);
        m_dryRun->setDefault(!offered);
    }

    void startOver() {
        offerApply(false);
        migrate::Blocks blocks{{Block::Kind::Title, m_migration->summary()}};
        for (std::size_t position = 0; position < m_migration->steps.size(); ++position)
            blocks.push_back(stepBlock(*m_migration, position));
        m_report->setBlocks(std::move(blocks));
        notice().post(Tone::Info, tr("Start with a dry run. It reads the tables and counts what would "
                                     "change, and writes nothing."));
    }

    void start(bool apply) {
        migrate::RunOptions options{
            .apply = apply,
            .drop = m_drop->isChecked(),
            .refresh = m_refresh->isChecked(),
            .rates = {m_readUnits->text().toDouble(), m_writeUnits->text().toDouble()}};
        try {
            options.share = migrate::Share::parse(m_share->text().toStdString());
        } catch (const Error& error) {
            notice().post(Tone::Error, qs(error.what()));
            return;
        }
        startOver();
        const auto hasChecked = std::make_shared<std::atomic<bool>>(false);
        const auto work = [this, migration = m_migration, options,
                           hasChecked](Client& client, const Say& say) -> Jobs::Finish {
            const migrate::RunResult result =
                runMigration(client, *migration, options, [&](const std::string& activity) {
                    *hasChecked = true;
                    say(activity);
                });
            return [this, result,
                    blocks = describe(*migration, result, {"“Allow dropping”", "“Refresh earlier copies”"})] {
                m_report->setBlocks(blocks);
                m_report->setFocus();
                notice().post(result.isSound ? Tone::Info : Tone::Warning,
                              qs(verdictOf(*m_migration, result)));
                offerApply(true);
            };
        };
        // A dry run of a large table need not be sat out.
        const auto stopped = [this, apply, hasChecked] {
            offerApply(*hasChecked);
            if (apply && *hasChecked)
                m_report->setBlocks({{Block::Kind::Warning,
                                      "The migration is unfinished. Apply goes on from where it stopped."}});
        };
        run(apply ? tr("Migrating") : tr("Trying the migration"), work, stopped, options.clientOptions());
    }

    std::shared_ptr<const Migration> m_migration;
    QLineEdit* m_writeUnits;
    QLineEdit* m_readUnits;
    QLineEdit* m_share;
    QCheckBox* m_drop;
    QCheckBox* m_refresh;
    ReportView* m_report;
    QPushButton* m_copy;
    QPushButton* m_dryRun;
    QPushButton* m_apply;
};

} // namespace

void showRunDialog(Workspace& workspace, std::shared_ptr<const migrate::Migration> migration) {
    (new RunDialog(workspace, std::move(migration)))->show();
}

} // namespace keyloom::gui
