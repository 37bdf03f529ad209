#include "app/gui/findings/finding_dialogs.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"

#include <QDialog>
#include <QLineEdit>
#include <QTextBrowser>

namespace keyloom::gui {
namespace {

QLabel* makeParagraph(const QString& text, const char* look = nullptr) {
    QLabel* label = makeLabel(text, look);
    label->setWordWrap(true);
    return label;
}

/// The finding's message, then `parts`, then the buttons. Returns the dialog and the button that agrees.
std::pair<QDialog*, QPushButton*> makeDialog(QWidget* parent, const QString& title, const Finding& finding,
                                             const QList<QWidget*>& parts, const QString& agreement) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(620);
    QVBoxLayout* column = makeColumn(dialog, {16, 16, 16, 14}, 10);
    column->addWidget(makeParagraph(qs(finding.message)));
    for (QWidget* part : parts)
        column->addWidget(part);
    QPushButton* agree = makeButton(agreement, [dialog] { dialog->accept(); });
    QPushButton* cancel = makeButton(QDialog::tr("Cancel"), [dialog] { dialog->reject(); });
    QHBoxLayout* buttons = makeRow(nullptr, {}, 8);
    column->addLayout(buttons);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(agree);
    agree->setDefault(true);
    return {dialog, agree};
}

} // namespace

QString changesHtml(const std::vector<FieldChange>& changes) {
    QString html = "<table width='100%' cellspacing='0' cellpadding='4'>";
    for (const FieldChange& change : changes) {
        QString place = qs(change.place).toHtmlEscaped();
        const auto addLine = [&](const char* sign, const std::string& text, const QColor& tint) {
            if (!text.empty())
                html += QString("<tr><td style='color: %1; white-space: pre'>%2 </td>"
                                "<td width='100%' bgcolor='%3' style='white-space: pre-wrap'>%4 %5</td></tr>")
                            .arg(theme().muted.name(), std::exchange(place, {}), tint.name(),
                                 QString::fromUtf8(sign), qs(text).toHtmlEscaped());
        };
        addLine("−", change.before, theme().errorTint);
        addLine("+", change.after, theme().goodTint);
    }
    return html + "</table>";
}

void previewFixes(QWidget* parent, const Finding& finding, const std::vector<Fix>& fixes,
                  const std::function<void(const Fix&)>& apply) {
    QTabBar* choices = makeTabBar(QDialog::tr("Fixes"));
    auto* preview = new QTextBrowser;
    preview->setAccessibleName(QDialog::tr("Changes"));
    preview->setTabChangesFocus(true);
    preview->setFont(keyFont());
    QLabel* keys = makeParagraph({});
    keys->setAccessibleName(QDialog::tr("Effect on keys"));
    QDialog* dialog =
        makeDialog(parent, QDialog::tr("Quick fix"), finding, {choices, preview, keys}, QDialog::tr("Apply"))
            .first;
    QObject::connect(choices, &QTabBar::currentChanged, dialog, [fixes, preview, keys](int choice) {
        const Fix& fix = fixes[static_cast<std::size_t>(choice)];
        preview->setHtml(changesHtml(fix.preview));
        keys->setText(fix.changesKeys ? QDialog::tr("Stored keys change. A deployed table needs a migration.")
                                      : QDialog::tr("Stored keys stay as they are."));
        setLook(keys, fix.changesKeys ? "warning" : "good");
    });
    for (const Fix& fix : fixes)
        choices->addTab(asCaption(qs(fix.title)));
    QObject::connect(dialog, &QDialog::accepted, parent, [fixes, choices, apply] {
        apply(fixes[static_cast<std::size_t>(choices->currentIndex())]);
    });
    choices->setFocus();
    dialog->resize(760, 340);
    dialog->open();
}

void askForReason(QWidget* parent, const Finding& finding,
                  const std::function<void(const std::string&)>& accept) {
    auto* reason = new QLineEdit;
    reason->setAccessibleName(QDialog::tr("Reason"));
    reason->setPlaceholderText(QDialog::tr("Why this can stay"));
    const auto [dialog, agree] = makeDialog(
        parent, QDialog::tr("Accept finding"), finding,
        {reason,
         makeParagraph(QDialog::tr("It stays listed, with the reason, but no longer counts."), "muted")},
        QDialog::tr("Accept"));
    agree->setEnabled(false);
    QObject::connect(reason, &QLineEdit::textChanged, agree, [button = agree](const QString& text) {
        button->setEnabled(!text.trimmed().isEmpty());
    });
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [reason, accept] { accept(reason->text().toStdString()); });
    reason->setFocus();
    dialog->open();
}

} // namespace keyloom::gui
