#include "app/gui/window/command_palette.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/edit/naming.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace keyloom::gui {
namespace {

struct Entry {
    ListRow row;
    std::function<void()> run;
};

void addParts(Document& document, std::vector<Entry>& entries) {
    const auto add = [&](const std::string& title, const QString& kind, const Subject& subject,
                         std::optional<std::size_t> entity = {}) {
        entries.push_back({{.title = qs(title), .note = kind, .entity = entity},
                           [&document, subject] { document.select(subject); }});
    };
    const Model& model = document.model();
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity)
        add(model.entities[entity].name, MainWindow::tr("entity"),
            Subject::ofEntity(model.entities[entity].name), entity);
    for (const std::string& name : patternNames(model))
        add(name, MainWindow::tr("access pattern"), Subject::ofPattern(name));
    for (const Table& table : model.tables) {
        add(table.name, MainWindow::tr("table"), Subject::ofTable(table.name));
        for (const Index& index : table.indexes)
            add(index.name, MainWindow::tr("index"), Subject::ofIndex(table.name, index.name));
    }
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity) {
        const ChartEntry& entry = document.chart().entries[entity];
        for (const Attribute& attribute : entry.attributes)
            add(entry.name + '.' + attribute.name, MainWindow::tr("attribute"),
                Subject::ofEntity(entry.name, attribute.name), entity);
    }
}

std::vector<Entry> entriesOf(MainWindow& window) {
    std::vector<Entry> entries;
    for (QAction* action : window.commands().all()) {
        if (!action->isEnabled() || action->objectName() == "view.palette")
            continue;
        const QString menu =
            window.commands().menu(action->objectName().section('.', 0, 0))->menuAction()->iconText();
        entries.push_back({{menu + ": " + QAction(action->text()).iconText(),
                            action->shortcut().toString(QKeySequence::NativeText)},
                           [action] { action->trigger(); }});
    }
    if (window.current())
        addParts(window.current()->document(), entries);
    return entries;
}

/// Lower is better; nothing if some word is not in the title.
std::optional<int> rankOf(const QString& title, const QString& typed) {
    for (const QString& word : typed.split(' ', Qt::SkipEmptyParts))
        if (!title.contains(word, Qt::CaseInsensitive))
            return std::nullopt;
    if (title.compare(typed, Qt::CaseInsensitive) == 0)
        return 0;
    return title.section(": ", -1).startsWith(typed, Qt::CaseInsensitive) ? 1 : 2;
}

class CommandPalette : public QFrame {
public:
    explicit CommandPalette(MainWindow& window)
        : QFrame(&window, Qt::Popup), m_entries(entriesOf(window)), m_field(new QLineEdit),
          m_list(new RowList(tr("Matches"))) {
        setObjectName("palette");
        setAttribute(Qt::WA_DeleteOnClose);
        m_field->setAccessibleName(tr("Go to anything"));
        m_field->setPlaceholderText(tr("An entity, a pattern, an attribute or a command"));
        m_list->setFocusPolicy(Qt::NoFocus);
        QVBoxLayout* column = makeColumn(this, {8, 8, 8, 8}, 6);
        column->addWidget(m_field);
        column->addWidget(m_list);
        connect(m_field, &QLineEdit::textChanged, this, &CommandPalette::search);
        connect(m_list, &RowList::rowClicked, this, &CommandPalette::run);
        search();
        setGeometry(QRect(window.mapToGlobal(QPoint(window.width() / 2 - 280, 70)), QSize(560, 400)));
        m_field->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const auto row = m_list->currentRow();
        if (row && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
            run(*row);
        else if (row && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up))
            m_list->showSelected((*row + m_matches.size() + (event->key() == Qt::Key_Down ? 1 : -1)) %
                                 m_matches.size());
        else
            QFrame::keyPressEvent(event);
    }

private:
    void search() {
        m_matches.clear();
        for (const Entry& entry : m_entries)
            if (const auto rank = rankOf(entry.row.title, m_field->text().trimmed()))
                m_matches.emplace_back(*rank, &entry);
        std::ranges::stable_sort(m_matches, {}, &Match::first);
        m_matches.resize(std::min<std::size_t>(m_matches.size(), 100));
        std::vector<ListRow> rows;
        rows.reserve(m_matches.size());
        for (const Match& match : m_matches)
            rows.push_back(match.second->row);
        m_list->setRows(std::move(rows));
        m_list->showSelected(m_matches.empty() ? std::nullopt : std::optional<std::size_t>(0));
    }

    void run(std::size_t row) {
        const auto command = m_matches[row].second->run;
        close();
        command();
    }

    using Match = std::pair<int, const Entry*>;
    std::vector<Entry> m_entries;
    std::vector<Match> m_matches;
    QLineEdit* m_field;
    RowList* m_list;
};

} // namespace

void showCommandPalette(MainWindow& window) {
    (new CommandPalette(window))->show();
}

} // namespace keyloom::gui
