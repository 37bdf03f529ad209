#include "app/gui/patterns/parameter_field.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/support/lists.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>
#include <QToolButton>

namespace keyloom::gui {

ParameterField::ParameterField(Document& document, PatternRun& run, std::size_t position)
    : m_document(document), m_run(run), m_position(position), m_refusal(makeLabel({}, "error")),
      m_values(new QCompleter(new QStringListModel(this), this)), m_job(document.jobs(), this) {
    setFont(keyFont());
    m_refusal->setFont(smallFont());
    m_refusal->setWordWrap(true);
    m_values->setWidget(this);
    m_values->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_values->setMaxVisibleItems(10);
    m_values->popup()->setObjectName("completions");
    m_values->popup()->setFont(font());

    QAction* open = addAction(icon("down", &Theme::muted), TrailingPosition);
    open->setToolTip(tr("Values in the samples  Down"));
    findChild<QToolButton*>()->setAccessibleName(tr("Values in the samples"));
    connect(open, &QAction::triggered, this, [this] {
        setFocus();
        offer({});
    });
    connect(this, &QLineEdit::textEdited, this, [this](const QString& typed) {
        offer(typed);
        m_run.setValue(m_parameter, typed.toStdString());
    });
    connect(m_values, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& value) {
        m_job.cancel();
        setText(value);
        m_run.setValue(m_parameter, value.toStdString());
    });
    connect(this, &QLineEdit::editingFinished, this, [this] {
        m_job.cancel();
        setModified(false);
    });
}

void ParameterField::follow() {
    m_parameter = m_run.planned()->meaning->parameters[m_position].name;
    setAccessibleName(qs(m_parameter));
    const PreviewParameter* used =
        m_run.preview() ? findNamed(m_run.preview()->parameters, m_parameter) : nullptr;
    const QString refusal = used ? qs(used->refusal) : QString();
    setInvalid(!refusal.isEmpty());
    setAccessibleDescription(refusal);
    m_refusal->setText(refusal);
    m_refusal->setVisible(!refusal.isEmpty());
    const QString inUse = used ? qs(used->text) : QString();
    setPlaceholderText(used && inUse.isEmpty() ? tr("a value to try") : inUse);
    if (std::exchange(m_pattern, m_run.name()) == m_pattern && isModified() && hasFocus())
        return;
    const auto typed = m_run.typed().find(m_parameter);
    const QString value = typed == m_run.typed().end() ? inUse : qs(typed->second);
    if (text() != value)
        setText(value);
}

void ParameterField::offer(const QString& typed) {
    if (!m_run.store() || !m_run.planned() || !m_run.planned()->meaning)
        return;
    m_job.start(tr("Finding values"),
                [this, store = m_run.store(), meaning = *m_run.planned()->meaning, name = m_parameter, typed,
                 others = m_run.preview() ? m_run.preview()->values : Value()](Task& task) -> Jobs::Finish {
                    const QStringList values =
                        qs(completionsFor(*store, meaning, others, name, typed.toStdString(), task));
                    return [this, values, typed] {
                        static_cast<QStringListModel*>(m_values->model())->setStringList(values);
                        if (hasFocus() && !values.isEmpty() && values != QStringList(typed))
                            m_values->complete();
                        else
                            m_values->popup()->hide();
                        // Enter keeps what was typed unless a value was picked.
                        m_values->popup()->setCurrentIndex({});
                    };
                });
}

void ParameterField::keyPressEvent(QKeyEvent* event) {
    const bool asks = event->key() == Qt::Key_Down ||
                      (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier);
    if (asks && !m_values->popup()->isVisible())
        offer({});
    else
        LineField::keyPressEvent(event);
}

} // namespace keyloom::gui
