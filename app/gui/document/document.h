#pragma once

#include "app/gui/document/jobs.h"
#include "core/store/item_store.h"

#include <QUndoStack>

namespace keyloom::gui {

/// An item, by the record behind it, so that it is found again when its keys change.
struct ItemRef {
    std::size_t table = 0;
    ItemOrigin origin;
    bool operator==(const ItemRef&) const = default;
};

struct Selection {
    Subject subject;
    std::optional<ItemRef> item;
    bool operator==(const Selection&) const = default;
};

/// An open model: its history, what follows from it, and the selection that all panels share.
class Document : public QObject {
    Q_OBJECT

public:
    using Snapshot = std::shared_ptr<const Model>;
    using Edit = std::function<void(Model&)>;

    explicit Document(Model model);
    ~Document() override;

    /// The chart is always the model's. The store is made on a worker: it may be behind, and is null at
    /// first.
    const Model& model() const { return *m_model; }
    const Snapshot& snapshot() const { return m_model; }
    const Chart& chart() const { return *m_chart; }
    const std::shared_ptr<const Chart>& sharedChart() const { return m_chart; }
    const std::shared_ptr<const ItemStore>& store() const { return m_store; }
    /// The model that the store was made from.
    const Snapshot& storeSnapshot() const { return m_storeModel; }
    void rebuildStore();

    Jobs& jobs() { return m_jobs; }
    QUndoStack& history() { return m_history; }

    /// One undo step. A refusal is announced, and gives false.
    bool edit(const QString& title, const Edit& change);
    /// For an edit that may cross many records. It is run again if the model changes meanwhile.
    void editInBackground(const QString& title, const std::function<void(Model&, Task&)>& change,
                          const std::function<void()>& done = {});
    /// Each keystroke in `field` edits the model as it was before the first, so that half-typed text
    /// leaves no trace and all of it is one undo step. Returns the refusal, if any.
    QString type(const QObject* field, const QString& title, const Edit& change);
    bool isTypingIn(const QObject* field) const { return m_typingField == field; }
    void finishTyping();
    /// Takes back what was typed.
    void cancelTyping();

    const Selection& selection() const { return m_selection; }
    const Subject& subject() const { return m_selection.subject; }
    void select(const Subject& subject, std::optional<ItemRef> item = {});
    /// The selected entity, or the child of the selected link.
    std::optional<std::size_t> selectedEntity() const;

Q_SIGNALS:
    void modelChanged();
    void storeChanged();
    /// The user cancelled the work, so the store stays behind.
    void storeAbandoned();
    /// Not sent when the selection only follows an edit.
    void selectionChanged();
    void refused(const QString& message);

private:
    class Change;
    void push(const QString& title, const Snapshot& base, Model changed);
    void show(const Snapshot& model);

    Snapshot m_model;
    std::shared_ptr<const Chart> m_chart;
    std::shared_ptr<const ItemStore> m_store;
    Snapshot m_storeModel;
    Selection m_selection;
    QUndoStack m_history;
    const QObject* m_typingField = nullptr;
    Snapshot m_beforeTyping;
    /// Changes with the same number merge.
    int m_step = 0;
    bool m_pushing = false;
    Jobs m_jobs;
    LatestJob m_storeJob{m_jobs, this};
};

} // namespace keyloom::gui
