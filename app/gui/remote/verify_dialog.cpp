#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "app/gui/remote/connection_form.h"
#include "app/gui/remote/remark_list.h"
#include "app/gui/remote/remote_actions.h"
#include "app/gui/remote/remote_dialog.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/workspace.h"
#include "core/remote/verify.h"

namespace keyloom::gui {
namespace {

class VerifyDialog : public RemoteDialog {
public:
    VerifyDialog(MainWindow& window, Workspace& workspace)
        : RemoteDialog(workspace, workspace.document().jobs(), tr("Verify %1").arg(workspace.file().title())),
          m_document(workspace.document()),
          m_items(
              makeNumberBox(0, std::numeric_limits<int>::max(), static_cast<int>(VerifyOptions().mostItems))),
          m_calls(makeNumberBox(1, 1000, static_cast<int>(VerifyOptions().calls))),
          m_list(new RemarkList(window, workspace)) {
        auto* options = new QWidget;
        QHBoxLayout* row = makeRow(options, {}, 10);
        row->addWidget(labelled(tr("&Items to read in each table (0 for all)"), m_items));
        row->addWidget(labelled(tr("Calls of each &pattern"), m_calls));
        row->addStretch();
        lockWhileBusy(options);
        body().addWidget(options);
        body().addWidget(m_list, 1);
        addButton(tr("&Verify"), [this] { start(); })->setDefault(true);
        connect(&connection(), &ConnectionForm::changed, this, &VerifyDialog::clear);
        clear();
        resize(820, 640);
    }

private:
    void clear() {
        m_list->setHint(tr("Verify compares the live tables and their items with the model,\n"
                           "and runs every read pattern there. It only reads."));
    }

    void start() {
        clear();
        const VerifyOptions options{static_cast<std::uint64_t>(m_items->value()),
                                    static_cast<std::uint64_t>(m_calls->value())};
        run(tr("Verifying"),
            [this, model = m_document.snapshot(), options](Client& client, const Say& say) -> Jobs::Finish {
                return [this, result = verify(client, *model, options, say)] { showResult(result); };
            });
    }

    void showResult(const Verification& result) {
        m_list->setGroups({{tr("Tables"), result.tables},
                           {tr("Items"), result.items},
                           {tr("Read patterns"), result.patterns}});
        m_list->setFocus();
        notice().post(result.count(Remark::Level::Error) > 0     ? NoticeBar::Tone::Error
                      : result.count(Remark::Level::Warning) > 0 ? NoticeBar::Tone::Warning
                                                                 : NoticeBar::Tone::Info,
                      qs(result.summary()));
    }

    Document& m_document;
    QSpinBox* m_items;
    QSpinBox* m_calls;
    RemarkList* m_list;
};

} // namespace

void showVerifyDialog(MainWindow& window, Workspace& workspace) {
    (new VerifyDialog(window, workspace))->show();
}

} // namespace keyloom::gui
