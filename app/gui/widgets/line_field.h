#pragma once

#include <QLineEdit>

#include <functional>
#include <optional>

class QCompleter;

namespace keyloom::gui {

/// A line of text that may highlight {holes} and complete names.
class LineField : public QLineEdit {
public:
    enum class Syntax {
        Plain,
        Names, ///< A list with commas between.
        Template,
        Condition
    };
    using Names = std::function<QStringList()>;

    explicit LineField(Syntax syntax = Syntax::Plain, Names names = {}, QWidget* parent = nullptr);

    /// For text that edits the model as it is typed: Undo and Redo then belong to the document.
    void leaveUndoToDocument() { m_ownsUndo = false; }
    void setInvalid(bool invalid);

protected:
    bool event(QEvent* event) override;

private:
    struct Word {
        int start = 0;
        bool inHole = false;
        bool isFilter = false;
    };

    std::optional<Word> wordAtCursor() const;
    void highlight();
    void suggest(bool asked);
    void complete(const QString& name);
    bool handleKey(QKeyEvent* key);

    Syntax m_syntax;
    Names m_names;
    QCompleter* m_completer = nullptr;
    bool m_ownsUndo = true;
};

} // namespace keyloom::gui
