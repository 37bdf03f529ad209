#include "app/gui/infer/entity_controls.h"

#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"

#include <QLineEdit>
#include <QMenu>

namespace keyloom::gui {
namespace {

QPushButton* makeMenuButton(const QString& text, const std::function<void(QMenu&)>& fill) {
    auto* button = new QPushButton(text);
    auto* menu = new QMenu(button);
    button->setAutoDefault(false);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    return button;
}

/// What is being typed stays.
void showName(QLineEdit& field, const std::string& name) {
    if (!field.isModified() && field.text() != qs(name))
        field.setText(qs(name));
}

/// The name that has been typed over `current`, once.
std::optional<std::string> takeTyped(QLineEdit& field, const std::string& current) {
    const std::string typed = field.text().trimmed().toStdString();
    const bool isNew = field.isModified() && typed != current;
    field.setModified(false);
    return isNew ? std::optional(typed) : std::nullopt;
}

} // namespace

EntityControls::EntityControls(ProposalHistory& history)
    : m_history(history), m_name(makeField({})),
      m_merge(makeMenuButton(tr("&Merge With"), [this](QMenu& menu) { fillMergeMenu(menu); })),
      m_split(makeMenuButton(tr("&Split"), [this](QMenu& menu) { fillSplitMenu(menu); })) {
    m_name->setMinimumWidth(180);
    auto* parts = new QWidget;
    m_partsRow = makeRow(parts, {}, 6);
    m_partsRow->addStretch();
    m_partsField = labelled(tr("Key parts that are stored nowhere else"), parts);
    QHBoxLayout* row = makeRow(this, {}, 14);
    row->addWidget(labelled(tr("Entity &name"), m_name));
    row->addWidget(m_partsField, 1);
    row->addStretch();
    row->addWidget(m_merge, 0, Qt::AlignBottom);
    row->addWidget(m_split, 0, Qt::AlignBottom);
}

QLineEdit* EntityControls::makeField(const QString& name) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setMaximumWidth(200);
    connect(field, &QLineEdit::editingFinished, this, &EntityControls::commit);
    return field;
}

void EntityControls::showEntity(const Proposal::NewEntity* entity) {
    m_entity = entity ? Proposal::NewEntity{.name = entity->name,
                                            .table = entity->table,
                                            .keyParts = entity->keyParts,
                                            .splitters = entity->splitters}
                      : Proposal::NewEntity();
    setEnabled(entity != nullptr);
    showName(*m_name, m_entity.name);
    showParts();
}

void EntityControls::showParts() {
    while (m_parts.size() < m_entity.keyParts.size()) {
        QLineEdit* field = makeField(tr("Key part %1").arg(m_parts.size() + 1));
        field->setFont(keyFont());
        m_partsRow->insertWidget(static_cast<int>(m_parts.size()), field, 1);
        setTabOrder(m_parts.empty() ? m_name : m_parts.back(), field);
        m_parts.push_back(field);
    }
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        m_parts[part]->setVisible(part < m_entity.keyParts.size());
        if (part < m_entity.keyParts.size())
            showName(*m_parts[part], m_entity.keyParts[part]);
    }
    m_partsField->setVisible(!m_entity.keyParts.empty());
}

void EntityControls::commit() {
    // Asking for a change shows the entity again, so all the fields are read first.
    std::vector<ProposalHistory::Change> changes;
    for (std::size_t part = 0; part < m_entity.keyParts.size(); ++part)
        if (const auto typed = takeTyped(*m_parts[part], m_entity.keyParts[part]))
            changes.emplace_back(
                [from = m_entity.keyParts[part], to = *typed](const Proposal& proposal, Task& task) {
                    return proposal.withPartRenamed(from, to, task);
                });
    if (const auto typed = takeTyped(*m_name, m_entity.name))
        changes.emplace_back([from = m_entity.name, to = *typed](const Proposal& proposal, Task& task) {
            return proposal.withEntityRenamed(from, to, task);
        });
    for (ProposalHistory::Change& change : changes)
        m_history.change(std::move(change));
}

void EntityControls::fillMergeMenu(QMenu& menu) {
    for (const Proposal::NewEntity& other : m_history.current()->entities())
        if (other.table == m_entity.table && other.name != m_entity.name)
            menu.addAction(asCaption(qs(other.name)), this, [this, name = other.name] {
                m_history.change(
                    [both = std::vector{m_entity.name, name}](const Proposal& proposal, Task& task) {
                        return proposal.merged(both, task);
                    });
            });
    if (menu.isEmpty())
        menu.addAction(tr("No other entity is in this table"))->setEnabled(false);
}

void EntityControls::fillSplitMenu(QMenu& menu) {
    menu.addAction(tr("By key shape"), this, [this] {
        m_history.change([name = m_entity.name](const Proposal& proposal, Task& task) {
            return proposal.splitByKeyShape(name, task);
        });
    });
    menu.addSeparator();
    for (const std::string& attribute : m_entity.splitters)
        menu.addAction(tr("By %1").arg(asCaption(qs(attribute))), this, [this, attribute] {
            m_history.change([name = m_entity.name, attribute](const Proposal& proposal, Task& task) {
                return proposal.splitByValue(name, attribute, task);
            });
        });
}

} // namespace keyloom::gui
