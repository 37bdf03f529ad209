#include "app/gui/look/text.h"
#include "app/gui/remote/connection_form.h"
#include "app/gui/remote/remark_list.h"
#include "app/gui/remote/remote_actions.h"
#include "app/gui/remote/remote_dialog.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/workspace.h"
#include "core/remote/deploy.h"
#include "core/support/text.h"

#include <QApplication>
#include <QCheckBox>

namespace keyloom::gui {
namespace {

using Tone = NoticeBar::Tone;

/// Deploy is offered only for steps that are on show, beside the account that they were checked against.
class DeployDialog : public RemoteDialog {
public:
    DeployDialog(MainWindow& window, Workspace& workspace)
        : RemoteDialog(workspace, workspace.document().jobs(), tr("Deploy %1").arg(workspace.file().title())),
          m_document(workspace.document()),
          m_samples(new QCheckBox(tr("Also write the &samples, into empty tables"))),
          m_list(new RemarkList(window, workspace)), m_check(addButton(tr("C&heck"), [this] { check(); })),
          m_deploy(addButton(tr("&Deploy"), [this] { carryOut(); })) {
        m_samples->setAccessibleName(tr("Also write the samples"));
        // It is never the default button, so that a second Enter changes nothing.
        m_deploy->setAutoDefault(false);
        m_check->setAutoDefault(false);
        setLook(m_deploy, "primary");
        body().addWidget(m_samples);
        body().addWidget(m_list, 1);
        lockWhileBusy(m_samples);
        connect(m_samples, &QCheckBox::toggled, this, &DeployDialog::startOver);
        connect(&connection(), &ConnectionForm::changed, this, &DeployDialog::startOver);
        connect(&m_document, &Document::modelChanged, this, [this] {
            if (m_plan && !isBusy())
                startOver();
        });
        startOver();
    }

private:
    void offer(std::shared_ptr<const Deployment> plan) {
        m_plan = std::move(plan);
        m_deploy->setEnabled(m_plan != nullptr);
        m_check->setDefault(!m_plan);
    }

    void startOver() {
        offer(nullptr);
        notice().hide();
        m_list->setHint(tr("Check connects, and lists what Deploy would do. It changes nothing.\n"
                           "Deploy only adds: it never deletes or replaces a table, an index or an item."));
    }

    void check() {
        startOver();
        m_model = m_document.snapshot();
        run(tr("Checking the endpoint"),
            [this, model = m_model, samples = m_samples->isChecked()](Client& client,
                                                                      const Say& say) -> Jobs::Finish {
                return [this, plan = std::make_shared<const Deployment>(
                                  planDeployment(client, *model, samples, say))] { showPlan(plan); };
            });
    }

    void showPlan(const std::shared_ptr<const Deployment>& plan) {
        if (m_model != m_document.snapshot()) {
            notice().post(Tone::Warning, tr("The model changed meanwhile. Check again."));
            return;
        }
        m_list->setGroups({{tr("To do"), plan->plan()}, {tr("Found"), plan->remarks}});
        m_list->setFocus();
        if (plan->isRefused()) {
            notice().post(Tone::Error, tr("This can't be deployed. %1").arg(qs(plan->refusal())));
        } else if (plan->steps.empty()) {
            notice().post(Tone::Info, tr("There is nothing to do."));
        } else {
            notice().post(Tone::Info, tr("Deploy will take %1. Nothing has been changed yet.")
                                          .arg(qs(counted(plan->steps.size(), "step"))));
            offer(plan);
        }
    }

    void carryOut() {
        const std::shared_ptr<const Deployment> plan = m_plan;
        offer(nullptr);
        m_done.clear();
        const auto stepDone = [dialog = QPointer(this), plan](const Remark& outcome) {
            QMetaObject::invokeMethod(qApp, [dialog, plan, outcome] {
                if (dialog)
                    dialog->showDone(*plan, outcome);
            });
        };
        const auto work = [this, model = m_model, plan, stepDone](Client& client,
                                                                  const Say& say) -> Jobs::Finish {
            deploy(client, *model, *plan, say, stepDone);
            return [this] {
                const bool warned = countOf(m_done, Remark::Level::Warning) > 0;
                notice().post(warned ? Tone::Warning : Tone::Info,
                              warned ? tr("Deployed, with a warning.")
                                     : tr("Deployed. Every table is active."));
            };
        };
        run(tr("Deploying"), work);
    }

    void showDone(const Deployment& plan, const Remark& outcome) {
        m_done.push_back(outcome);
        std::vector<Remark> left = plan.plan();
        left.erase(left.begin(), left.begin() + std::ssize(m_done));
        m_list->setGroups({{tr("Done"), m_done}, {tr("To do"), left}, {tr("Found"), plan.remarks}});
    }

    Document& m_document;
    QCheckBox* m_samples;
    RemarkList* m_list;
    QPushButton* m_check;
    QPushButton* m_deploy;
    /// What was checked, and the steps that are on offer for it.
    Document::Snapshot m_model;
    std::shared_ptr<const Deployment> m_plan;
    std::vector<Remark> m_done;
};

} // namespace

void showDeployDialog(MainWindow& window, Workspace& workspace) {
    (new DeployDialog(window, workspace))->show();
}

} // namespace keyloom::gui
