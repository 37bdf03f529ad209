#include "app/gui/widgets/form.h"

#include "app/gui/widgets/parts.h"
#include "core/dynamo/condition_syntax.h"
#include "core/edit/field_text.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <QMenu>

namespace keyloom::gui {
namespace {

QString editTitle(const QString& label) {
    return Form::tr("Change %1").arg(label.toLower());
}

/// A line that edits the model on each keystroke, and shows a refusal under itself.
class BoundLine : public LineField {
public:
    BoundLine(Document& document, Binding<std::string> binding, Syntax syntax, const Names& names)
        : LineField(syntax, names), m_document(document), m_binding(std::move(binding)),
          m_error(makeLabel({}, "error")) {
        leaveUndoToDocument();
        m_error->setFont(smallFont());
        m_error->setWordWrap(true);
        m_error->hide();
        connect(this, &QLineEdit::textEdited, this, [this](const QString& typed) {
            showError(m_document.type(this, editTitle(accessibleName()),
                                      [&](Model& model) { m_binding.set(model, typed.toStdString()); }));
        });
        connect(this, &QLineEdit::editingFinished, this, [this] {
            if (m_document.isTypingIn(this))
                m_document.finishTyping();
        });
    }

    QLabel* errorLabel() const { return m_error; }

    void follow(bool anew) {
        const QString value = qs(m_binding.get());
        const bool keepsRefusedText = !anew && !m_error->isHidden() && value == m_value;
        m_value = value;
        if (m_document.isTypingIn(this) || keepsRefusedText)
            return;
        showError({});
        if (text() != value) {
            setText(value);
            if (!hasFocus())
                setCursorPosition(0);
        }
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Escape) {
            LineField::keyPressEvent(event);
            return;
        }
        if (m_document.isTypingIn(this))
            m_document.cancelTyping();
        follow(true);
    }

private:
    void showError(const QString& message) {
        setInvalid(!message.isEmpty());
        setAccessibleDescription(message);
        m_error->setText(message);
        m_error->setVisible(!message.isEmpty());
    }

    Document& m_document;
    Binding<std::string> m_binding;
    QLabel* m_error;
    QString m_value;
};

template <class Parse>
Binding<std::string> checkedBy(const Binding<std::string>& binding, Parse parse) {
    return binding.spelled(std::identity(), [parse](const std::string& text) {
        parse(text);
        return text;
    });
}

QStringList titlesOf(const std::vector<Choice>& choices) {
    QStringList titles;
    for (const Choice& choice : choices)
        titles << choice.title;
    return titles;
}

void chainTabs(QWidget& widget, QWidget*& previous) {
    if ((widget.focusPolicy() & Qt::TabFocus) != 0) {
        if (previous)
            QWidget::setTabOrder(previous, &widget);
        previous = &widget;
        return;
    }
    for (int item = 0; widget.layout() && item < widget.layout()->count(); ++item)
        if (QWidget* part = widget.layout()->itemAt(item)->widget())
            chainTabs(*part, previous);
}

/// Qt puts a control that is made late last in the tab order, wherever it is shown.
void orderTabsAround(Form& form) {
    QWidget* whole = &form;
    for (QWidget* above = whole; above; above = above->parentWidget())
        if (dynamic_cast<Form*>(above))
            whole = above;
    QWidget* previous = nullptr;
    chainTabs(*whole, previous);
}

} // namespace

std::vector<Choice> choicesOf(const std::vector<std::string>& names, const QString& emptyTitle) {
    std::vector<Choice> choices;
    if (!emptyTitle.isEmpty())
        choices.push_back({{}, emptyTitle});
    for (const std::string& name : names)
        choices.push_back({name, qs(name)});
    return choices;
}

Form::Row& Form::Row::shownIf(const std::function<bool()>& condition) {
    m_form.m_entries.back().shown = condition;
    return *this;
}

Form::Row& Form::Row::placeholder(const Text& text) {
    m_form.m_entries.back().updates.emplace_back(
        [line = qobject_cast<QLineEdit*>(m_control), text](bool) { line->setPlaceholderText(text()); });
    return *this;
}

Form::Row& Form::Row::placeholder(const QString& text) {
    qobject_cast<QLineEdit*>(m_control)->setPlaceholderText(text);
    return *this;
}

Form::Row& Form::Row::titled(const Text& text) {
    m_form.m_entries.back().updates.emplace_back(
        [label = m_box->findChild<QLabel*>(), control = m_control, text](bool) {
            if (auto* button = qobject_cast<QAbstractButton*>(control))
                button->setText(asCaption(text()));
            else
                label->setText(text());
            control->setAccessibleName(text());
        });
    return *this;
}

Form::Row& Form::Row::help(const QString& text) {
    m_box->setToolTip(asToolTip(text));
    return *this;
}

Form::Form(Document& document) : m_document(document), m_column(makeColumn(this, {}, 9)) {
    m_column->setAlignment(Qt::AlignTop);
}

Form::Row Form::add(const QString& label, QWidget* control, const std::function<void(bool)>& update) {
    auto* box = new QWidget;
    QVBoxLayout* column = makeColumn(box, {}, 3);
    if (!label.isEmpty()) {
        QLabel* title = makeLabel(label, "muted");
        title->setFont(smallFont());
        column->addWidget(title);
        control->setAccessibleName(label);
    }
    column->addWidget(control);
    m_column->addWidget(box);
    m_entries.push_back({box});
    if (update)
        m_entries.back().updates.push_back(update);
    return {*this, box, control};
}

Form::Row Form::addHeading(const QString& title, QWidget* button) {
    auto* header = new QWidget;
    QHBoxLayout* row = makeRow(header, {0, m_entries.empty() ? 0 : 10, 0, 0});
    row->addWidget(makeHeading(title), 1);
    if (button)
        row->addWidget(button);
    return add({}, header, {});
}

Form::Row Form::addNote(const Text& text, const char* look) {
    QLabel* label = makeLabel({}, look);
    label->setWordWrap(true);
    label->setFont(smallFont());
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return add({}, label, [label, text](bool) { label->setText(text()); }).shownIf([text] {
        return !text().isEmpty();
    });
}

Form::Row Form::addText(const QString& label, const Binding<std::string>& binding, LineField::Syntax syntax,
                        const LineField::Names& names) {
    auto* line = new BoundLine(m_document, binding, syntax, names);
    const Row row = add(label, line, [line](bool anew) { line->follow(anew); });
    m_entries.back().box->layout()->addWidget(line->errorLabel());
    return row;
}

Form::Row Form::addTemplate(const QString& label, const Binding<std::string>& binding,
                            const LineField::Names& names) {
    return addText(label, checkedBy(binding, Template::parse), LineField::Syntax::Template, names);
}

Form::Row Form::addCondition(const QString& label, const Binding<std::string>& binding,
                             const LineField::Names& names) {
    return addText(label, checkedBy(binding, parseCondition), LineField::Syntax::Condition, names);
}

Form::Row Form::addNames(const QString& label, const Binding<std::vector<std::string>>& binding,
                         const LineField::Names& names) {
    return addText(label, binding.spelled(namesToText, namesFromText), LineField::Syntax::Names, names);
}

Form::Row Form::addAmount(const QString& label, const Binding<std::optional<double>>& binding) {
    return addText(label, binding.spelled(amountToText, amountFromText));
}

Form::Row Form::addCount(const QString& label, const Binding<std::optional<std::int64_t>>& binding) {
    return addText(label, binding.spelled([](auto count) { return count ? std::to_string(*count) : ""; },
                                          countFromText));
}

Form::Row Form::addCheck(const QString& label, const Binding<bool>& binding) {
    auto* check = new QCheckBox(label);
    check->setAccessibleName(label);
    connect(check, &QCheckBox::clicked, this, [this, check, label, binding](bool checked) {
        if (!m_document.edit(editTitle(label), [&](Model& model) { binding.set(model, checked); }))
            check->setChecked(!checked);
    });
    return add({}, check, [check, binding](bool) { check->setChecked(binding.get()); });
}

Form::Row Form::addChoice(const QString& label, const Binding<std::string>& binding, const Choices& choices) {
    QComboBox* box = makeComboBox(label);
    const auto update = [box, binding, choices](bool) {
        std::vector<Choice> all = choices();
        const std::string value = binding.get();
        const auto position = std::ranges::find(all, value, &Choice::value) - all.begin();
        if (position == std::ssize(all))
            all.push_back({value, tr("%1 (missing)").arg(qs(value))});
        setChoices(box, titlesOf(all), static_cast<int>(position));
    };
    connect(box, &QComboBox::activated, this, [this, label, binding, choices, update](int position) {
        const std::vector<Choice> all = choices();
        if (position < std::ssize(all) &&
            !m_document.edit(
                editTitle(label),
                [&](Model& model) { binding.set(model, all[static_cast<std::size_t>(position)].value); }))
            update(false);
    });
    return add(label, box, update);
}

Form::Row Form::addMenu(const QString& prompt, const Choices& choices,
                        const std::function<void(const std::string&)>& chosen) {
    auto* button = new QPushButton(prompt);
    auto* menu = new QMenu(button);
    button->setAccessibleName(prompt);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [menu, choices, chosen] {
        menu->clear();
        for (const Choice& choice : choices())
            menu->addAction(asCaption(choice.title), menu, [chosen, choice] { chosen(choice.value); });
    });
    return add({}, button, {});
}

Form::Row Form::addButton(const QString& title, const std::function<void()>& clicked, const char* look) {
    QPushButton* button = makeButton(title, clicked, look);
    button->setAccessibleName(title);
    const Row row = add({}, button, {});
    m_entries.back().box->layout()->setAlignment(button, Qt::AlignLeft);
    return row;
}

Form::Row Form::addWidget(QWidget* widget, const std::function<void()>& update) {
    return add({}, widget, [update](bool) {
        if (update)
            update();
    });
}

Form::Row Form::addRepeated(const std::function<std::size_t()>& count,
                            const std::function<void(Form&, std::size_t)>& build) {
    auto* groups = new Form(m_document);
    const auto update = [groups, count, build](bool anew) {
        for (std::size_t position = groups->m_entries.size(); position < count(); ++position) {
            auto* group = new Form(groups->m_document);
            build(*group, position);
            groups->add({}, group, [group](bool fresh) { group->refresh(fresh); }).shownIf([count, position] {
                return position < count();
            });
            orderTabsAround(*groups);
        }
        groups->refresh(anew);
    };
    return add({}, groups, update).shownIf([count] { return count() > 0; });
}

void Form::refresh(bool anew) {
    for (const Entry& entry : m_entries) {
        const bool shown = !entry.shown || entry.shown();
        if (shown)
            for (const auto& update : entry.updates)
                update(anew);
        entry.box->setVisible(shown);
    }
}

} // namespace keyloom::gui
