#include "app/gui/window/start_page.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/files.h"
#include "core/dynamo/json.h"
#include "core/support/files.h"

#include <QDir>

namespace keyloom::gui {
namespace {

/// A button that holds a title and a wrapped description.
QPushButton* makeCard(const Example& example, const std::function<void()>& clicked) {
    QPushButton* card = makeButton({}, clicked, "card");
    card->setAccessibleName(example.name);
    card->setAccessibleDescription(example.description);
    card->setToolTip(asToolTip(example.description));
    card->setFixedSize(252, 92);
    QLabel* title = makeLabel(example.name);
    QFont font = title->font();
    font.setWeight(QFont::DemiBold);
    title->setFont(font);
    QLabel* description = makeLabel(
        example.description.section(". ", 0, 0, QString::SectionIncludeTrailingSep).trimmed(), "muted");
    description->setFont(smallFont());
    description->setWordWrap(true);
    description->setAlignment(Qt::AlignTop);
    QVBoxLayout* column = makeColumn(card, {12, 10, 12, 8}, 4);
    column->addWidget(title);
    column->addWidget(description, 1);
    return card;
}

} // namespace

const std::vector<Example>& bundledExamples() {
    static const std::vector<Example> all = [] {
        std::vector<Example> examples;
        for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
            const Value json = parseJson(readTextFile(file.filePath().toStdString()));
            // The simplest one leads.
            examples.insert(file.baseName() == "support-desk" ? examples.begin() : examples.end(),
                            {file.filePath(), qs(json["name"].bytes()), qs(json["description"].bytes())});
        }
        return examples;
    }();
    return all;
}

StartPage::StartPage(Files& files) : m_files(files), m_recent(new QWidget) {
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
    widget()->setObjectName("side");
    auto* page = new QWidget;
    page->setFixedWidth(780);
    QVBoxLayout* outer = makeColumn(widget(), {20, 20, 20, 20});
    outer->addStretch(2);
    outer->addWidget(page, 0, Qt::AlignHCenter);
    outer->addStretch(3);

    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/keyloom.svg").pixmap(QSize(44, 44), devicePixelRatio()));
    QLabel* title = makeLabel("Keyloom");
    QFont font = title->font();
    font.setPointSizeF(font.pointSizeF() * 2.2);
    font.setWeight(QFont::DemiBold);
    title->setFont(font);
    QHBoxLayout* banner = makeRow(nullptr, {}, 14);
    banner->addWidget(logo);
    banner->addWidget(title, 1);

    QPushButton* create = makeButton(tr("New model"), [&files] { files.newModel(); }, "primary");
    QHBoxLayout* buttons = makeRow(nullptr, {0, 6, 0, 22}, 8);
    buttons->addWidget(create);
    buttons->addWidget(makeButton(tr("Open…"), [&files] { files.chooseAndOpen(); }));
    buttons->addWidget(
        makeLabel(tr("or drop a Workbench model, a CloudFormation template, a table dump or a CSV file here"),
                  "muted"),
        1);
    setFocusProxy(create);

    auto* cards = new QGridLayout;
    cards->setSpacing(12);
    cards->setAlignment(Qt::AlignLeft);
    for (const Example& example : bundledExamples())
        cards->addWidget(makeCard(example, [&files, example] { files.open(example.path); }),
                         cards->count() / 3, cards->count() % 3);

    QVBoxLayout* column = makeColumn(page, {}, 10);
    column->addLayout(banner);
    column->addWidget(makeLabel(
        tr("Design a DynamoDB table from its entities, and see the keys and items follow as you type."),
        "muted"));
    column->addLayout(buttons);
    makeColumn(m_recent, {0, 0, 0, 18}, 2);
    column->addWidget(m_recent);
    column->addWidget(makeHeading(tr("Examples")));
    column->addLayout(cards);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    qDeleteAll(m_recent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    const QStringList paths = Files::recent().mid(0, 5);
    m_recent->setVisible(!paths.isEmpty());
    m_recent->layout()->addWidget(makeHeading(tr("Recent")));
    for (const QString& path : paths)
        m_recent->layout()->addWidget(makeButton(
            fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, 740),
            [this, path] { m_files.open(path); }, "link"));
}

} // namespace keyloom::gui
