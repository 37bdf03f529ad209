#pragma once

#include "app/gui/document/document.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/line_field.h"
#include "core/model/model_fields.h"

class QVBoxLayout;

namespace keyloom::gui {

/// How a control reads a value from the document, and how it writes one into a copy of the model.
template <class Content>
struct Binding {
    std::function<Content()> get;
    /// May throw an Error, which the control shows.
    std::function<void(Model&, const Content&)> set;

    /// The same value as text.
    template <class Write, class Read>
    Binding<std::string> spelled(Write write, const Read& read) const {
        return {[reader = get, write] { return write(reader()); },
                [writer = set, parse = std::decay_t<Read>(read)](Model& model, const std::string& text) {
                    writer(model, parse(text));
                }};
    }
};

/// The part of the model that a form is about; `access(&Entity::id)` binds one of its fields.
template <class Part>
struct Access {
    std::function<const Part&()> read;
    std::function<Part&(Model&)> write;

    template <class Content, class Owner>
    Binding<Content> operator()(Content Owner::* member) const {
        return {
            [reader = read, member] { return reader().*member; },
            [writer = write, member](Model& model, const Content& value) { writer(model).*member = value; }};
    }
};

struct Choice {
    std::string value;
    QString title;
};
using Choices = std::function<std::vector<Choice>()>;
/// The names, after an empty choice with the given title if there is one.
std::vector<Choice> choicesOf(const std::vector<std::string>& names, const QString& emptyTitle = {});

/// A column of labelled controls that edit the model as they are used, and follow it.
class Form : public QWidget {
public:
    using Text = std::function<QString()>;

    /// Adjusts the control that was just added.
    class Row {
    public:
        Row(Form& form, QWidget* box, QWidget* control) : m_form(form), m_box(box), m_control(control) {}
        Row& shownIf(const std::function<bool()>& condition);
        Row& placeholder(const Text& text);
        Row& placeholder(const QString& text);
        Row& titled(const Text& text);
        Row& help(const QString& text);

    private:
        Form& m_form;
        QWidget* m_box;
        QWidget* m_control;
    };

    explicit Form(Document& document);
    Document& document() const { return m_document; }

    Row addHeading(const QString& title, QWidget* button = nullptr);
    Row addNote(const Text& text, const char* look = "muted");
    Row addText(const QString& label, const Binding<std::string>& binding,
                LineField::Syntax syntax = LineField::Syntax::Plain, const LineField::Names& names = {});
    /// Refuses text that does not parse.
    Row addTemplate(const QString& label, const Binding<std::string>& binding, const LineField::Names& names);
    Row addCondition(const QString& label, const Binding<std::string>& binding,
                     const LineField::Names& names);
    Row addNames(const QString& label, const Binding<std::vector<std::string>>& binding,
                 const LineField::Names& names);
    Row addAmount(const QString& label, const Binding<std::optional<double>>& binding);
    Row addCount(const QString& label, const Binding<std::optional<std::int64_t>>& binding);
    Row addCheck(const QString& label, const Binding<bool>& binding);
    Row addChoice(const QString& label, const Binding<std::string>& binding, const Choices& choices);
    /// A button with a menu of things to do.
    Row addMenu(const QString& prompt, const Choices& choices,
                const std::function<void(const std::string&)>& chosen);
    Row addButton(const QString& title, const std::function<void()>& clicked, const char* look = nullptr);
    Row addWidget(QWidget* widget, const std::function<void()>& update = {});
    /// As many groups as `count` says, each built on first need.
    Row addRepeated(const std::function<std::size_t()>& count,
                    const std::function<void(Form&, std::size_t)>& build);

    /// `titles` are by value.
    template <class Enum>
    Row addChoice(const QString& label, const Binding<Enum>& binding, const QStringList& titles) {
        std::vector<Choice> choices;
        for (qsizetype value = 0; value < titles.size(); ++value)
            if (!titles[value].isEmpty())
                choices.push_back({std::to_string(value), titles[value]});
        return addChoice(
            label,
            binding.spelled([](Enum value) { return std::to_string(static_cast<int>(value)); },
                            [](const std::string& text) { return static_cast<Enum>(std::stoi(text)); }),
            [choices] { return choices; });
    }

    /// Shows the model's values. `anew` also drops refused text, for a form that is now about something else.
    void refresh(bool anew);

private:
    struct Entry {
        QWidget* box = nullptr;
        std::function<bool()> shown;
        std::vector<std::function<void(bool)>> updates;
    };

    Row add(const QString& label, QWidget* control, const std::function<void(bool)>& update);

    Document& m_document;
    QVBoxLayout* m_column;
    std::vector<Entry> m_entries;
};

} // namespace keyloom::gui
