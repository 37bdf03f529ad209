#include "app/gui/strategies/strategy_dialog.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/line_field.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/row_list.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/strategies/preview.h"
#include "core/support/error.h"
#include "core/support/lists.h"

#include <QDialog>
#include <QFormLayout>
#include <QListWidget>
#include <QTextBrowser>

namespace keyloom::gui {
namespace {

using Texts = std::vector<std::string>;
using Kind = StrategyInput::Kind;

QString htmlOf(const std::vector<PreviewSection>& sections) {
    const auto span = [](const std::string& text, const QColor& colour, const QString& style = {}) {
        return "<span style=\"color: " + colour.name() + "; " + style + "\">" + qs(text).toHtmlEscaped() +
               "</span>";
    };
    const QStringList verbs{QDialog::tr("Add"), QDialog::tr("Change"), QDialog::tr("Remove"),
                            QDialog::tr("Warning")};
    const QList<QColor> colours{theme().good, theme().accent, theme().error, theme().warning};
    QString html = "<table cellspacing='0' cellpadding='2'>";
    for (const PreviewSection& section : sections) {
        html += "<tr><td colspan='3' style='padding-top: 6px'><b>" + qs(section.title) + "</b></td></tr>";
        const QString font = section.title == "Keys" ? "font-family: '" + keyFont().family() + "';" : "";
        for (const PreviewLine& line : section.lines) {
            const auto kind = static_cast<qsizetype>(line.kind);
            html += "<tr><td style='padding-right: 8px'>" + span(verbs[kind].toStdString(), colours[kind]) +
                    "</td><td style='white-space: nowrap; padding-right: 12px'>" +
                    span(line.part, theme().text) + "</td><td>";
            if (!line.earlier.empty())
                html += span(line.earlier, theme().muted, font + "text-decoration: line-through") + "<br>";
            html += span(line.detail, theme().text, font) + "</td></tr>";
        }
    }
    return html + "</table>";
}

class StrategyDialog : public QDialog {
public:
    StrategyDialog(Workspace& workspace, const Strategy& first)
        : QDialog(&workspace), m_document(workspace.document()), m_previewJob(m_document.jobs(), this) {
        setWindowTitle(tr("Strategies"));
        setAttribute(Qt::WA_DeleteOnClose);
        QWidget* side = makeList();
        QHBoxLayout* row = makeRow(this);
        row->addWidget(side);
        row->addLayout(makeDetails(), 1);
        resize(QSize(1040, 700).boundedTo(workspace.window()->size()));
        const auto position = static_cast<std::size_t>(std::ranges::find(m_rows, &first) - m_rows.begin());
        m_list->showSelected(position);
        choose(position);
        m_list->setFocus();
        connect(&m_document, &Document::modelChanged, this, [this] { refresh(); });
    }

private:
    QWidget* makeList() {
        std::vector<ListRow> rows;
        std::string group;
        for (const Strategy& strategy : strategies()) {
            if (std::exchange(group, strategy.group) != group) {
                rows.push_back({.title = qs(group), .bold = true});
                m_rows.push_back(nullptr);
            }
            rows.push_back({.title = qs(strategy.title), .depth = 1});
            m_rows.push_back(&strategy);
        }
        m_list->setRows(std::move(rows));
        m_list->setItemsExpandable(false);
        // Queued, as the list would undo a move off a heading while it is still handling the key.
        connect(
            m_list, &RowList::rowSelected, this, [this] { choose(m_list->currentRow().value_or(0)); },
            Qt::QueuedConnection);
        auto* side = new QWidget;
        side->setObjectName("side");
        side->setFixedWidth(290);
        makeColumn(side, {0, 8, 0, 8})->addWidget(m_list);
        return side;
    }

    QLayout* makeDetails() {
        QFont font = m_title->font();
        font.setPointSizeF(font.pointSizeF() * 1.35);
        font.setWeight(QFont::DemiBold);
        m_title->setFont(font);
        m_advice->setWordWrap(true);
        m_refusal->setWordWrap(true);
        m_refusal->setAccessibleName(tr("Why it can't apply"));
        m_preview->setAccessibleName(tr("Preview"));
        m_preview->setTabChangesFocus(true);
        m_preview->setFont(valueFont());
        m_inputs->setHorizontalSpacing(14);
        m_inputs->setVerticalSpacing(7);
        m_apply->setDefault(true);
        m_cancel->setAutoDefault(false);
        QHBoxLayout* buttons = makeRow(nullptr, {}, 8);
        buttons->addStretch();
        buttons->addWidget(m_cancel);
        buttons->addWidget(m_apply);
        QVBoxLayout* column = makeColumn(nullptr, {20, 16, 20, 14}, 10);
        column->addWidget(m_title);
        column->addWidget(m_advice);
        column->addLayout(m_inputs);
        column->addWidget(makeHeading(tr("What will change")));
        column->addWidget(m_refusal);
        column->addWidget(m_preview, 1);
        column->addLayout(buttons);
        return column;
    }

    void choose(std::size_t row) {
        // A heading hands the selection on, upwards only from the strategy just under it.
        if (!m_rows[row]) {
            row = row > 0 && m_rows[row + 1] == m_strategy ? row - 1 : row + 1;
            m_list->showSelected(row);
        }
        if (std::exchange(m_strategy, m_rows[row]) == m_rows[row])
            return;
        m_title->setText(qs(m_strategy->title));
        m_advice->setText(qs(m_strategy->advice));
        m_answers.clear();
        m_form = {};
        refresh();
    }

    QWidget* makeChoice(const StrategyInput& input, std::size_t position) {
        QComboBox* box = makeComboBox(qs(input.label));
        for (const std::string& choice : input.choices)
            box->addItem(qs(choice.empty() ? input.noneTitle : choice));
        box->setCurrentIndex(
            static_cast<int>(std::ranges::find(input.choices, input.answer[0]) - input.choices.begin()));
        connect(box, &QComboBox::currentIndexChanged, this,
                [this, position, choices = input.choices](int chosen) {
                    answer(position, {choices[static_cast<std::size_t>(chosen)]});
                });
        return box;
    }

    QWidget* makeTicks(const StrategyInput& input, std::size_t position) {
        auto* list = new QListWidget;
        list->setFlow(QListView::LeftToRight);
        list->setWrapping(true);
        list->setResizeMode(QListView::Adjust);
        list->setSpacing(2);
        list->setFixedHeight((input.choices.size() > 4 ? 2 : 1) * (fontMetrics().height() + 10) + 4);
        for (const std::string& choice : input.choices)
            (new QListWidgetItem(qs(choice), list))
                ->setCheckState(contains(input.answer, choice) ? Qt::Checked : Qt::Unchecked);
        connect(list, &QListWidget::itemChanged, this, [this, list, position] {
            Texts ticked;
            for (int row = 0; row < list->count(); ++row)
                if (list->item(row)->checkState() == Qt::Checked)
                    ticked.push_back(list->item(row)->text().toStdString());
            answer(position, ticked);
        });
        return list;
    }

    QWidget* makeLine(const StrategyInput& input, std::size_t position) {
        auto* line =
            input.kind == Kind::Condition
                ? new LineField(LineField::Syntax::Condition, [names = qs(input.choices)] { return names; })
                : new LineField;
        line->setText(qs(input.answer[0]));
        connect(line, &QLineEdit::textEdited, this,
                [this, position](const QString& text) { answer(position, {text.toStdString()}); });
        return line;
    }

    void answer(std::size_t position, const Texts& texts) {
        m_form.inputs[position].answer = m_answers[m_form.inputs[position].label] = texts;
        refresh();
    }

    /// The controls before the first that differs stay, and with them the keyboard.
    void showInputs(const StrategyForm& form) {
        const auto kept = static_cast<std::size_t>(std::ranges::mismatch(form.inputs, m_form.inputs).in1 -
                                                   form.inputs.begin());
        while (std::cmp_greater(m_inputs->rowCount(), kept))
            m_inputs->removeRow(m_inputs->rowCount() - 1);
        QWidget* previous = m_list;
        for (std::size_t position = 0; position < form.inputs.size(); ++position) {
            const StrategyInput& input = form.inputs[position];
            if (position >= kept) {
                QWidget* control = input.kind == Kind::One       ? makeChoice(input, position)
                                   : input.kind == Kind::Several ? makeTicks(input, position)
                                                                 : makeLine(input, position);
                control->setAccessibleName(qs(input.label));
                m_inputs->addRow(makeLabel(qs(input.label)), control);
            }
            QWidget* control = m_inputs->itemAt(static_cast<int>(position), QFormLayout::FieldRole)->widget();
            setTabOrder(std::exchange(previous, control), control);
        }
        for (QWidget* next : std::initializer_list<QWidget*>{m_preview, m_cancel, m_apply})
            setTabOrder(std::exchange(previous, next), next);
    }

    void refresh() {
        StrategyForm form =
            formOf(*m_strategy, m_document.model(), m_document.chart(), m_answers, m_document.subject());
        showInputs(form);
        m_form = std::move(form);
        if (!m_form.refusal.empty()) {
            m_previewJob.cancel();
            showPreview({}, m_form.refusal);
            return;
        }
        m_previewJob.start(
            {},
            [this, strategy = m_strategy, model = m_document.snapshot(),
             answers = m_form.answers()](Task& task) -> Jobs::Finish {
                try {
                    return [this, sections = previewStrategy(*strategy, *model, answers, task)] {
                        showPreview(sections, {});
                    };
                } catch (const Error& error) {
                    return [this, refusal = std::string(error.what())] { showPreview({}, refusal); };
                }
            });
    }

    void showPreview(const std::vector<PreviewSection>& sections, const std::string& refusal) {
        m_preview->setHtml(htmlOf(sections));
        m_refusal->setText(qs(refusal));
        m_refusal->setAccessibleDescription(qs(refusal));
        m_refusal->setVisible(!refusal.empty());
        m_apply->setEnabled(refusal.empty());
    }

    void apply() {
        const auto result = std::make_shared<Subject>();
        m_document.editInBackground(
            qs(m_strategy->title),
            [strategy = m_strategy, answers = m_form.answers(), result](Model& model, Task& task) {
                *result = applyStrategy(*strategy, model, answers, task);
            },
            [document = &m_document, result] { document->select(*result); });
        accept();
    }

    Document& m_document;
    LatestJob m_previewJob;
    /// By the list's rows; null for a heading.
    std::vector<const Strategy*> m_rows;
    const Strategy* m_strategy = nullptr;
    /// Only what the user has chosen, so that the other inputs keep following their defaults.
    Answers m_answers;
    StrategyForm m_form;
    RowList* m_list = new RowList(tr("Strategies"));
    QLabel* m_title = makeLabel();
    QLabel* m_advice = makeLabel({}, "muted");
    QFormLayout* m_inputs = new QFormLayout;
    QLabel* m_refusal = makeLabel({}, "error");
    QTextBrowser* m_preview = new QTextBrowser;
    QPushButton* m_cancel = makeButton(tr("Cancel"), [this] { reject(); });
    QPushButton* m_apply = makeButton(tr("Apply"), [this] { apply(); });
};

Actions::Run opening(const Strategy& strategy) {
    return [&strategy](Workspace& workspace) { (new StrategyDialog(workspace, strategy))->open(); };
}

} // namespace

void addStrategyActions(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addSeparator("model");
    actions.addForModel("model.strategies", MainWindow::tr("&Strategies…"), {"Ctrl+T"},
                        opening(strategyWithId("shared-partition")));
    actions.addMenu("model.strategy", MainWindow::tr("Apply a Strateg&y"));
    std::string group = strategies()[0].group;
    for (const Strategy& strategy : strategies()) {
        if (std::exchange(group, strategy.group) != group)
            actions.addSeparator("strategy");
        actions.addForModel("strategy." + qs(strategy.id), qs(strategy.title) + "…", {}, opening(strategy));
    }
}

} // namespace keyloom::gui
