#include "app/gui/patterns/query_bar.h"

#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/text.h"
#include "app/gui/patterns/marked_note.h"
#include "app/gui/widgets/line_field.h"
#include "app/gui/widgets/parts.h"
#include "core/browse/pattern_outline.h"

#include <QKeyEvent>

namespace keyloom::gui {
namespace {

void showText(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

LineField::Names namesOnShow(const Document& document, const ItemsView& items) {
    return [&document, &items] {
        const std::size_t table = std::min(items.table(), document.chart().tables.size() - 1);
        return qs(attributeNamesOf(document.model(), document.chart(), table));
    };
}

} // namespace

QueryBar::QueryBar(Document& document, PatternRun& run, SamplesPanel& samples)
    : m_document(document), m_run(run), m_samples(samples), m_pattern(makeLabel({}, "muted")),
      m_field(new LineField(LineField::Syntax::Condition, namesOnShow(document, samples.items()))),
      m_returned(makeLabel({}, "good")), m_dropped(makeLabel({}, "warning")), m_units(makeLabel()),
      m_dismiss(makeIconButton("close", tr("Clear the query"), [this] { dismiss(); })),
      m_note(new MarkedNote(tr("Query note"))),
      m_save(makeButton(
          tr("Save as pattern"), [this] { saveAsPattern(); }, "link")),
      m_strays(new RowList(tr("Missing and extra rows"))), m_job(document.jobs(), this) {
    layOut();
    connect(m_field, &QLineEdit::textEdited, this, [this] {
        m_isTyped = true;
        runTyped(true);
    });
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        if (shown())
            revealRows(*shown());
    });
    for (const auto signal : {&RowList::rowSelected, &RowList::rowClicked})
        connect(m_strays, signal, this, [this](std::size_t row) {
            const std::shared_ptr<const Preview> preview = shown();
            m_samples.showIndex(preview->table, preview->strays[row].index);
            m_samples.items().reveal(preview->strays[row].origin);
        });
    connect(&run, &PatternRun::asked, this, [this] {
        m_revealed.reset();
        dropTyped();
    });
    connect(&run, &PatternRun::changed, this, &QueryBar::followPattern);
    connect(&document, &Document::selectionChanged, this, &QueryBar::present);
    connect(&samples.items(), &ItemsView::listed, this, &QueryBar::followItems);
    present();
}

void QueryBar::layOut() {
    setObjectName("queryBar");
    setAccessibleName(tr("Query bar"));
    setFocusProxy(m_field);
    m_field->setAccessibleName(tr("Query"));
    m_field->setProperty("invalid", false);
    m_pattern->setMaximumWidth(200);
    m_strays->setMarksLead(true);
    m_strays->fitToRows(3);
    QHBoxLayout* top = makeRow(nullptr, {6, 2, 6, 2}, 4);
    top->addWidget(m_pattern);
    top->addWidget(m_field, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{m_returned, m_dropped, m_units, m_dismiss})
        top->addWidget(part);
    m_pattern->setIndent(6);
    m_returned->setIndent(6);
    m_note->setContentsMargins(0, 3, 0, 6);
    QHBoxLayout* below = makeRow(nullptr, {10, 0, 8, 0}, 8);
    below->addWidget(m_note, 1);
    below->addWidget(m_save, 0, Qt::AlignTop);
    QVBoxLayout* column = makeColumn(this, {0, 0, 0, 1});
    column->addLayout(top);
    column->addLayout(below);
    column->addWidget(m_strays);
}

void QueryBar::startTyping() {
    m_samples.showItems();
    m_field->setFocus();
    m_field->selectAll();
}

bool QueryBar::showsSamples() const {
    return m_samples.items().store() == m_document.store();
}

bool QueryBar::canSave() const {
    return m_isTyped && m_typedResult && m_typedResult->trial;
}

void QueryBar::saveAsPattern() {
    if (!canSave()) {
        startTyping();
        return;
    }
    const auto name = std::make_shared<std::string>();
    m_document.editInBackground(
        tr("Save query as pattern"),
        [name, listing = m_samples.items().model().listing(),
         text = m_field->text().toStdString()](Model& model, Task& task) {
            *name =
                addQueryAsPattern(model, *listing->store(), listing->table(), listing->index(), text, task);
        },
        [this, name] {
            m_document.select(Subject::ofPattern(*name));
            Q_EMIT saved();
        });
}

void QueryBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else
        QFrame::keyPressEvent(event);
}

void QueryBar::followPattern() {
    present();
    const std::shared_ptr<const Preview> preview = m_run.preview();
    if (m_isTyped || !preview || !m_run.isSelected() || !showsSamples())
        return;
    const std::shared_ptr<const Preview> earlier = std::exchange(m_revealed, preview);
    // An edit that leaves the answer where it was leaves the view alone too.
    if (!earlier || std::tie(earlier->table, earlier->index, earlier->extent) !=
                        std::tie(preview->table, preview->index, preview->extent))
        revealRows(*preview);
}

void QueryBar::followItems() {
    const ItemsView& items = m_samples.items();
    setVisible(showsSamples());
    if (showsSamples() && m_isTyped)
        runTyped(!m_typedResult || m_typedResult->index != items.index());
    else
        present();
}

void QueryBar::runTyped(bool reveal) {
    const std::shared_ptr<const ItemListing>& listing = m_samples.items().model().listing();
    const auto deliver = [this, reveal](const std::shared_ptr<const Preview>& result) {
        m_typedResult = result;
        present();
        if (reveal && result)
            revealRows(*result);
    };
    if (m_field->text().trimmed().isEmpty() || !listing) {
        m_job.cancel();
        deliver(nullptr);
        return;
    }
    m_job.start(
        tr("Running the query"),
        [deliver, listing, text = m_field->text().toStdString()](Task& task) -> Jobs::Finish {
            return std::bind_front(
                deliver, std::make_shared<const Preview>(previewQuery(*listing->store(), listing->table(),
                                                                      listing->index(), text, task)));
        },
        std::bind_front(deliver, cancelledPreview()));
}

void QueryBar::dropTyped() {
    m_job.cancel();
    m_isTyped = false;
    m_typedResult.reset();
    present();
}

void QueryBar::dismiss() {
    if (!m_isTyped && m_run.planned())
        m_run.stop();
    m_revealed.reset();
    dropTyped();
    followPattern();
}

void QueryBar::present() {
    const std::shared_ptr<const Preview> preview = shown();
    ItemsView& items = m_samples.items();
    const bool hasPattern = !m_isTyped && m_run.planned();
    showText(m_pattern, hasPattern && !m_run.isSelected() ? qs(m_run.name()) : QString());
    if (const QString query = preview ? qs(preview->query) : QString();
        !m_isTyped && m_field->text() != query) {
        m_field->setText(query);
        m_field->setCursorPosition(0);
    }
    if (const auto& listing = items.model().listing())
        m_field->setPlaceholderText(
            hasPattern && preview && preview->trial
                ? tr("Every item")
                : tr("Type a query, such as %1    Ctrl+L").arg(qs(exampleQuery(*listing))));
    const bool ran = preview && preview->trial;
    showText(m_returned, ran ? qs(preview->returned) : QString());
    showText(m_dropped, ran && !preview->dropped.empty() ? "· " + qs(preview->dropped) : QString());
    showText(m_units, ran ? "· " + qs(preview->units) : QString());
    m_dismiss->setVisible(m_isTyped || hasPattern);
    m_save->setVisible(m_isTyped && preview);
    m_save->setEnabled(canSave());
    presentNote(preview.get());
    if (!showsSamples())
        return;
    items.setMarks([preview](const ItemListing& listing, ItemId id) {
        return preview ? preview->marks.at(listing.table(), listing.items().origin(id)) : RowMark::None;
    });
}

void QueryBar::presentNote(const Preview* preview) {
    const QString fault = preview ? qs(preview->fault + preview->difference) : QString();
    m_note->setNote(fault.isEmpty() ? ListRow::Mark::None : ListRow::Mark::Error,
                    fault.isEmpty() && preview ? qs(preview->remark) : fault);
    m_field->setInvalid(m_isTyped && !fault.isEmpty());
    m_field->setAccessibleDescription(
        fault.isEmpty()
            ? QStringList{m_returned->text(), m_dropped->text(), m_units->text()}.join(' ').simplified()
            : fault);
    std::vector<ListRow> rows;
    if (preview)
        for (const StrayRow& stray : preview->strays)
            rows.push_back({.title = qs(stray.title), .note = qs(stray.note), .toolTip = qs(stray.title)});
    m_strays->setVisible(!rows.empty());
    m_strays->setRows(std::move(rows));
}

void QueryBar::revealRows(const Preview& preview) {
    if (!showsSamples())
        return;
    const auto extent = preview.extent;
    if (!m_isTyped)
        m_samples.showIndex(preview.table, preview.index);
    if (!extent)
        return;
    // The bottom first, so that as many rows as fit end up on show.
    m_samples.items().reveal(extent->second);
    m_samples.items().reveal(extent->first);
}

} // namespace keyloom::gui
