#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "app/gui/remote/connection_form.h"
#include "app/gui/remote/remote_actions.h"
#include "app/gui/remote/remote_dialog.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/row_list.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/remote/pull.h"
#include "core/remote/tables.h"

#include <QLineEdit>

namespace keyloom::gui {
namespace {

class PullDialog : public RemoteDialog {
public:
    explicit PullDialog(MainWindow& window)
        : RemoteDialog(window, window.jobs(), tr("Pull a table")), m_window(window), m_table(new QLineEdit),
          m_items(makeNumberBox(0, static_cast<int>(mostPulledItems), static_cast<int>(usualPulledItems))),
          m_hint(makeHint(
              tr("Pull reads a table's description and a sample of its items, and opens them as a\n"
                 "model, with the entities that it finds. Type the table's name, or list them all."))),
          m_tables(new RowList(tr("Live tables"))), m_list(addButton(tr("&List Tables"), [this] { list(); })),
          m_pull(addButton(tr("&Pull"), [this] { pull(); })) {
        auto* options = new QWidget;
        QHBoxLayout* row = makeRow(options, {}, 10);
        row->addWidget(labelled(tr("&Table"), m_table), 1);
        row->addWidget(labelled(tr("Most &items to read"), m_items));
        lockWhileBusy(options);
        lockWhileBusy(m_tables);
        setLook(m_tables, "boxed");
        body().addWidget(options);
        body().addWidget(m_hint, 1);
        body().addWidget(m_tables, 1);
        connect(m_table, &QLineEdit::textChanged, this, &PullDialog::updateButtons);
        connect(m_tables, &RowList::rowSelected, this,
                [this](std::size_t chosen) { m_table->setText(m_tables->rows()[chosen].title); });
        connect(m_tables, &RowList::rowActivated, m_pull, &QPushButton::click);
        connect(&connection(), &ConnectionForm::changed, this, [this] { showTables({}); });
        showTables({});
        updateButtons();
        resize(760, 460);
    }

private:
    void updateButtons() {
        m_pull->setEnabled(!m_table->text().trimmed().isEmpty());
        (m_pull->isEnabled() ? m_pull : m_list)->setDefault(true);
    }

    void showTables(const std::vector<std::string>& names) {
        std::vector<ListRow> rows;
        rows.reserve(names.size());
        for (const std::string& name : names)
            rows.push_back({qs(name)});
        m_tables->setRows(std::move(rows));
        m_tables->setVisible(!names.empty());
        m_hint->setVisible(names.empty());
    }

    void list() {
        run(tr("Listing tables"), [this](Client& client, const Say& say) -> Jobs::Finish {
            say("Listing tables");
            return [this, names = listTables(client)] {
                showTables(names);
                if (names.empty())
                    notice().post(NoticeBar::Tone::Info, tr("There are no tables in this region."));
                else
                    m_tables->setCurrentItem(m_tables->topLevelItem(0));
                m_tables->setFocus();
            };
        });
    }

    void pull() {
        const auto work = [this, table = m_table->text().trimmed().toStdString(),
                           most = static_cast<std::uint64_t>(m_items->value())](
                              Client& client, const Say& say) -> Jobs::Finish {
            return [this, pulled = std::make_shared<Pulled>(pullTable(client, table, most, say))] {
                openModel(*pulled);
            };
        };
        run(tr("Pulling %1").arg(m_table->text()), work);
    }

    void openModel(const Pulled& pulled) {
        close();
        Workspace& workspace =
            m_window.addWorkspace(pulled.model, {.suggestedPath = qs(pulled.model.name) + ".keyloom.json"});
        std::vector<std::string> lines;
        lines.reserve(pulled.notes.size());
        for (const InferenceNote& note : pulled.notes)
            lines.push_back(note.text);
        const bool warned = std::ranges::any_of(pulled.notes, &InferenceNote::isWarning);
        workspace.notice().postList(warned ? NoticeBar::Tone::Warning : NoticeBar::Tone::Info,
                                    qs(pulled.summary), lines);
    }

    MainWindow& m_window;
    QLineEdit* m_table;
    QSpinBox* m_items;
    QLabel* m_hint;
    RowList* m_tables;
    QPushButton* m_list;
    QPushButton* m_pull;
};

} // namespace

void showPullDialog(MainWindow& window) {
    (new PullDialog(window))->show();
}

} // namespace keyloom::gui
