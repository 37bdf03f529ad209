#include "app/gui/code/code_page.h"

#include "app/gui/code/code_view.h"
#include "app/gui/code/export_choices.h"
#include "app/gui/cost/cost_page.h"
#include "app/gui/cost/costs.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/text.h"
#include "app/gui/patterns/query_bar.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/edit/naming.h"

#include <QApplication>
#include <QClipboard>
#include <QSettings>
#include <QStackedWidget>
#include <QTimer>

namespace keyloom::gui {
namespace {

using Scope = ExportFormat::Scope;

constexpr std::size_t mostBytesCopied = 32U << 20U;
constexpr int copiedMillis = 1500;

QComboBox* makeFormatBox() {
    QComboBox* box = makeComboBox(CodePage::tr("Format"));
    for (const ExportFormat& format : exportFormats()) {
        if (startsGroup(format))
            box->insertSeparator(box->count());
        box->addItem(qs(format.title), qs(format.id));
    }
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setCurrentIndex(std::max(0, box->findData(QSettings().value("codeFormat", "cloudformation"))));
    return box;
}

std::vector<std::string> partsOf(const Model& model, Scope scope) {
    if (scope == Scope::Pattern)
        return patternNames(model);
    return scope == Scope::Table && model.tables.size() > 1 ? namesOf(model.tables)
                                                            : std::vector<std::string>();
}

} // namespace

CodePage::CodePage(Workspace& workspace)
    : m_workspace(workspace), m_formats(makeFormatBox()), m_parts(makeComboBox({})),
      m_copy(makeButton(tr("Copy"), [this] { copy(); })),
      m_save(makeButton(
          tr("Save…"),
          [this] { static_cast<MainWindow*>(window())->files().exportModel(m_workspace, format()); })),
      m_notice(new NoticeBar(tr("Export notice"), false)), m_view(new CodeView(workspace.document().jobs())),
      m_hint(makeHint()), m_pages(new QStackedWidget), m_job(workspace.document().jobs(), this) {
    m_copy->setAccessibleName(tr("Copy the code"));
    m_save->setAccessibleName(tr("Save the code"));
    m_hint->setAccessibleName(tr("Why there is no code"));
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_parts->setMaximumWidth(280);
    m_pages->addWidget(m_view);
    m_pages->addWidget(m_hint);
    QWidget* bar = makeBar({}, {m_formats, m_parts, m_copy, m_save});
    auto* row = static_cast<QHBoxLayout*>(bar->layout());
    row->setStretch(1, 100);
    row->insertStretch(2, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(bar);
    column->addWidget(m_pages, 1);
    // Under the text, which then stays where it is as warnings come and go.
    column->addWidget(m_notice);
    setFocusProxy(m_formats);

    connect(m_formats, &QComboBox::currentIndexChanged, this, [this] {
        QSettings().setValue("codeFormat", m_formats->currentData());
        refresh();
    });
    connect(m_parts, &QComboBox::currentIndexChanged, this, &CodePage::choosePart);
    connect(&workspace.document(), &Document::modelChanged, this, &CodePage::refresh);
    connect(&workspace.patterns().queryBar().patternRun(), &PatternRun::changed, this, &CodePage::refresh);
    connect(&workspace.samples().items(), &ItemsView::listed, this, &CodePage::refresh);
    connect(&CostPage::of(workspace).costs(), &Costs::inputsChanged, this, &CodePage::refresh);
}

void CodePage::showEvent(QShowEvent* /*event*/) {
    refresh();
    // By then the tab's own layout has given the page its size.
    QTimer::singleShot(0, this, [this] {
        if (isVisible())
            m_room.take(*this, window()->height());
    });
}

void CodePage::hideEvent(QHideEvent* /*event*/) {
    m_job.cancel();
    m_asked = {};
    m_room.giveBack();
}

const ExportFormat& CodePage::format() const {
    return exportFormat(m_formats->currentData().toString().toStdString());
}

void CodePage::choosePart(int choice) {
    if (format().scope == Scope::Pattern)
        m_workspace.patterns().queryBar().patternRun().choose(m_parts->itemText(choice).toStdString());
    else
        m_workspace.samples().showIndex(static_cast<std::size_t>(choice), 0);
    refresh();
}

void CodePage::showParts(const std::string& chosen) {
    const QStringList names = qs(partsOf(m_workspace.document().model(), format().scope));
    m_parts->setAccessibleName(format().scope == Scope::Pattern ? tr("Pattern to export")
                                                                : tr("Table to export"));
    setChoices(m_parts, names, static_cast<int>(names.indexOf(qs(chosen))));
    m_parts->setVisible(!names.isEmpty());
}

void CodePage::refresh() {
    if (!isVisible())
        return;
    const ExportFormat* chosen = &format();
    ExportInput input = exportInputOf(m_workspace, *chosen);
    Subject wanted{chosen, input.model, input.table + input.pattern, input.parameters, input.prices};
    if (wanted == m_asked)
        return;
    m_asked = std::move(wanted);
    showParts(m_asked.part);
    const auto make = [this, chosen, input = std::move(input),
                       font = m_view->font()](Task& task) -> Jobs::Finish {
        ExportPreview preview = previewExport(*chosen, input, task);
        auto listing =
            std::make_shared<Listing>(qs(std::exchange(preview.text, {})), chosen->language, font, task);
        return [this, chosen, preview = std::move(preview), listing = std::move(listing)] {
            // The text stays behind a fault, so that the place is kept while a name is half typed.
            if (preview.fault.empty())
                m_view->showListing(listing, std::exchange(m_listed, chosen) == chosen);
            present(preview);
        };
    };
    m_job.start(tr("Writing the code"), make,
                [this] { present({.fault = tr("The preview was cancelled.").toStdString()}); });
}

void CodePage::present(const ExportPreview& preview) {
    const bool hasText = preview.fault.empty();
    m_hint->setText(qs(preview.fault).left(2000));
    m_pages->setCurrentWidget(hasText ? static_cast<QWidget*>(m_view) : m_hint);
    m_copy->setEnabled(hasText);
    m_save->setEnabled(hasText);
    std::vector<std::string> lines = preview.warnings;
    if (!preview.omission.empty())
        lines.insert(lines.begin(), preview.omission + tr(" Copy and Save take it all.").toStdString());
    if (lines.empty())
        m_notice->hide();
    else
        m_notice->postList(preview.warnings.empty() ? NoticeBar::Tone::Info : NoticeBar::Tone::Warning,
                           qs(lines[0]), {lines.begin() + 1, lines.end()});
}

void CodePage::copy() {
    const auto make = [this, chosen = &format(),
                       input = exportInputOf(m_workspace, format())](Task& task) -> Jobs::Finish {
        return [this, text = qs(exportText(*chosen, input, mostBytesCopied, task))] {
            QApplication::clipboard()->setText(text);
            m_copy->setText(tr("Copied"));
            QTimer::singleShot(copiedMillis, this, [this] { m_copy->setText(tr("Copy")); });
        };
    };
    m_workspace.document().jobs().start(this, tr("Copying"), make);
}

} // namespace keyloom::gui
