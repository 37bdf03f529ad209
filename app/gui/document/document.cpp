#include "app/gui/document/document.h"

#include "app/gui/document/history_step.h"
#include "core/edit/subjects.h"
#include "core/support/error.h"
#include "core/support/lists.h"

#include <QScopedValueRollback>

namespace keyloom::gui {

/// The only undo command: it swaps snapshots.
class Document::Change : public HistoryStep {
public:
    Change(Document& document, const QString& title, Snapshot before, Snapshot after)
        : HistoryStep(title), m_document(document), m_step(document.m_step), m_before(std::move(before)),
          m_after(std::move(after)) {}

    const Snapshot& modelBefore() const override { return m_before; }

    int id() const override { return m_step; }

    void undo() override { m_document.show(m_before); }

    void redo() override { m_document.show(m_after); }

    bool mergeWith(const QUndoCommand* other) override {
        m_after = static_cast<const Change*>(other)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    int m_step;
    Snapshot m_before;
    Snapshot m_after;
};

Document::Document(Model model)
    : m_model(std::make_shared<Model>(std::move(model))),
      m_chart(std::make_shared<Chart>(flatten(*m_model))) {
    connect(&m_jobs, &Jobs::failed, this, &Document::refused);
    if (!m_model->entities.empty())
        m_selection.subject = Subject::ofEntity(m_model->entities[0].name);
    rebuildStore();
}

Document::~Document() {
    m_jobs.stop();
}

void Document::rebuildStore() {
    const auto build = [this, model = m_model, chart = m_chart,
                        previous = m_store](Task& task) -> Jobs::Finish {
        return [this, model, store = std::make_shared<const ItemStore>(*model, chart, previous.get(), task)] {
            auto earlier = std::exchange(m_store, store);
            m_storeModel = model;
            Q_EMIT storeChanged();
            m_jobs.discard(std::move(earlier));
        };
    };
    m_storeJob.start(tr("Keying items"), build, [this] { Q_EMIT storeAbandoned(); });
}

bool Document::edit(const QString& title, const Edit& change) {
    finishTyping();
    const QString refusal = type(this, title, change);
    finishTyping();
    if (!refusal.isEmpty())
        Q_EMIT refused(refusal);
    return refusal.isEmpty();
}

void Document::editInBackground(const QString& title, const std::function<void(Model&, Task&)>& change,
                                const std::function<void()>& done) {
    m_jobs.start(this, title, [this, title, change, done, base = m_model](Task& task) -> Jobs::Finish {
        const auto changed = std::make_shared<Model>(*base);
        change(*changed, task);
        // Equal samples in other blocks are slow to compare, so they are swapped here for the shared ones.
        if (*changed == *base)
            *changed = *base;
        task.throwIfCancelled();
        return [this, title, change, done, base, changed] {
            if (m_model != base) {
                editInBackground(title, change, done);
                return;
            }
            finishTyping();
            push(title, base, std::move(*changed));
            finishTyping();
            if (done)
                done();
        };
    });
}

QString Document::type(const QObject* field, const QString& title, const Edit& change) {
    if (!isTypingIn(field)) {
        finishTyping();
        m_typingField = field;
        m_beforeTyping = m_model;
    }
    const Snapshot base = m_beforeTyping;
    Model changed = *base;
    try {
        change(changed);
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    push(title, base, std::move(changed));
    return {};
}

void Document::finishTyping() {
    m_typingField = nullptr;
    m_beforeTyping.reset();
    ++m_step;
}

void Document::cancelTyping() {
    if (const Snapshot base = m_beforeTyping)
        push({}, base, *base);
    finishTyping();
}

void Document::push(const QString& title, const Snapshot& base, Model changed) {
    const Snapshot after = changed == *base ? base : std::make_shared<Model>(std::move(changed));
    if (after == m_model)
        return;
    const QScopedValueRollback pushing(m_pushing, true);
    m_history.push(new Change(*this, title, base, after));
}

void Document::show(const Snapshot& model) {
    if (!m_pushing)
        finishTyping();
    const Snapshot before = std::exchange(m_model, model);
    auto chartBefore = std::exchange(m_chart, std::make_shared<Chart>(flatten(*model)));
    Subject followed = followSubject(*before, *model, subject());
    if (followed.kind == Subject::Kind::Entity && !followed.part.empty()) {
        const ChartEntry& entry = chart().entry(followed.name);
        followed.part =
            followPart(chartBefore->entry(subject().name), entry, chart().tableOf(entry), followed.part);
    }
    m_selection.subject = followed;
    if (chartBefore->entries.size() != chart().entries.size() ||
        chartBefore->tables.size() != chart().tables.size())
        m_selection.item.reset();
    rebuildStore();
    Q_EMIT modelChanged();
    m_jobs.discard(std::move(chartBefore));
}

void Document::select(const Subject& subject, std::optional<ItemRef> item) {
    const Selection wanted{positionOf(model(), subject) ? subject : Subject(), item};
    if (wanted == m_selection)
        return;
    finishTyping();
    m_selection = wanted;
    Q_EMIT selectionChanged();
}

std::optional<std::size_t> Document::selectedEntity() const {
    if (subject().kind == Subject::Kind::Link)
        return positionOf(model().entities, findNamed(model().links, subject().name)->child);
    return subject().kind == Subject::Kind::Entity ? positionOf(model().entities, subject().name)
                                                   : std::nullopt;
}

} // namespace keyloom::gui
