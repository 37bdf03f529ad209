#include "app/gui/widgets/line_field.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/condition_words.h"
#include "core/model/template.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QStringListModel>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QTextCharFormat>

namespace keyloom::gui {

LineField::LineField(Syntax syntax, Names names, QWidget* parent)
    : QLineEdit(parent), m_syntax(syntax), m_names(std::move(names)) {
    setMaxLength(1 << 20);
    setFont(syntax == Syntax::Plain ? valueFont() : keyFont());
    if (syntax == Syntax::Template || syntax == Syntax::Condition)
        connect(this, &QLineEdit::textChanged, this, &LineField::highlight);
    if (m_names)
        connect(this, &QLineEdit::textEdited, this, [this] { suggest(false); });
}

void LineField::setInvalid(bool invalid) {
    if (property("invalid").toBool() == invalid)
        return;
    setProperty("invalid", invalid);
    style()->unpolish(this);
    style()->polish(this);
}

/// An input method event is the one way to format a QLineEdit's text. Its positions count from the cursor.
void LineField::highlight() {
    QTextCharFormat format;
    format.setForeground(theme().accent);
    format.setBackground(theme().chip);
    QList<QInputMethodEvent::Attribute> attributes;
    for (const TextSpan hole : holesIn(text()))
        attributes.append(
            {QInputMethodEvent::TextFormat, hole.start - cursorPosition(), hole.length, format});
    QInputMethodEvent formatting({}, attributes);
    QCoreApplication::sendEvent(this, &formatting);
}

std::optional<LineField::Word> LineField::wordAtCursor() const {
    const QString before = text().left(cursorPosition());
    if (m_syntax == Syntax::Plain)
        return Word();
    const std::vector<TextSpan> holes = m_syntax == Syntax::Names ? std::vector<TextSpan>() : holesIn(before);
    if (!holes.empty() && holes.back().start + holes.back().length == before.size() &&
        !before.endsWith('}')) {
        const auto bar = static_cast<int>(before.lastIndexOf('|'));
        return Word{std::max(holes.back().start, bar) + 1, true, bar > holes.back().start};
    }
    if (m_syntax == Syntax::Template || (m_syntax == Syntax::Condition && before.count('\'') % 2 == 1))
        return std::nullopt;
    auto start = static_cast<int>(before.size());
    while (start > 0 && !QStringView(u" ,()=<>'\"").contains(before[start - 1]))
        --start;
    return Word{start};
}

void LineField::suggest(bool asked) {
    const auto word = wordAtCursor();
    const QString typed = word ? text().mid(word->start, cursorPosition() - word->start) : QString();
    QStringList names;
    if (word && (asked || word->inHole || !typed.isEmpty()))
        names = word->isFilter ? qs(filterNames()) : m_names();
    if (!names.isEmpty() && m_syntax == Syntax::Condition && !word->inHole)
        names += qs(words::offered());
    names.removeIf([&](const QString& name) { return !name.startsWith(typed, Qt::CaseInsensitive); });
    if (names.isEmpty() || (names.contains(typed) && !word->inHole)) {
        if (m_completer)
            m_completer->popup()->hide();
        return;
    }
    if (!m_completer) {
        m_completer = new QCompleter(new QStringListModel(this), this);
        m_completer->setWidget(this);
        m_completer->popup()->setObjectName("completions");
        m_completer->popup()->setFont(font());
        m_completer->popup()->setItemDelegate(new QStyledItemDelegate(m_completer));
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &LineField::complete);
    }
    static_cast<QStringListModel*>(m_completer->model())->setStringList(names);
    m_completer->complete();
}

void LineField::complete(const QString& name) {
    const auto word = wordAtCursor();
    if (!word)
        return;
    QString inserted = name;
    const auto filter = qs(filterNames()).indexOf(name);
    if (word->isFilter && takesArgument(static_cast<Filter::Kind>(filter)))
        inserted += ':';
    else if (word->inHole && !text().mid(cursorPosition()).section('{', 0, 0).contains('}'))
        inserted += '}';
    int start = word->start;
    if (m_syntax == Syntax::Condition && !word->inHole && m_names().contains(name)) {
        inserted = qs(words::spelled(name.toStdString()));
        start -= static_cast<int>(text().left(start).count('"') % 2 == 1 && text()[start - 1] == '"');
    }
    setSelection(start, cursorPosition() - start);
    insert(inserted);
    m_completer->popup()->hide();
}

bool LineField::handleKey(QKeyEvent* key) {
    const bool suggesting = m_completer && m_completer->popup()->isVisible();
    if (!suggesting) {
        const bool asks = key->key() == Qt::Key_Down ||
                          (key->key() == Qt::Key_Space && key->modifiers() == Qt::ControlModifier);
        if (asks && m_names)
            suggest(true);
        return asks && m_completer && m_completer->popup()->isVisible();
    }
    const QModelIndex chosen = m_completer->popup()->currentIndex();
    const bool enters = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    // Enter takes only what was picked, or what closes a hole, so that a new name can be typed.
    if (key->key() == Qt::Key_Tab ||
        (enters && (chosen.isValid() || wordAtCursor().value_or(Word()).inHole))) {
        complete((chosen.isValid() ? chosen : m_completer->completionModel()->index(0, 0)).data().toString());
        return true;
    }
    if (enters || key->key() == Qt::Key_Escape)
        m_completer->popup()->hide();
    return key->key() == Qt::Key_Escape;
}

bool LineField::event(QEvent* event) {
    auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride &&
        !(m_ownsUndo && (isUndoAvailable() || isRedoAvailable())) &&
        (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
        return false;
    if (event->type() == QEvent::KeyPress && handleKey(key)) {
        event->accept();
        return true;
    }
    // An open list would go on passing keys to a field that is no longer about the selection.
    if (event->type() == QEvent::Hide)
        for (const QCompleter* each : findChildren<QCompleter*>())
            each->popup()->hide();
    if (event->type() == QEvent::PaletteChange &&
        (m_syntax == Syntax::Template || m_syntax == Syntax::Condition))
        highlight();
    return QLineEdit::event(event);
}

} // namespace keyloom::gui
