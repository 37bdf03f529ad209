#include "app/gui/findings/findings_list.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/check/fixes.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace keyloom::gui {
namespace {

int rowHeightOf(const QWidget& list) {
    return list.fontMetrics().height() * 2 + 4;
}

QString detailsOf(const Finding& finding) {
    return qs(fmt::format("{}\n{}\n{}: {}", finding.message,
                          finding.accepted ? "Accepted: " + *finding.accepted : finding.fix,
                          nameOf(finding.severity), finding.rule));
}

void showButton(QPushButton* button, const QString& title) {
    button->setText(asCaption(button->fontMetrics().elidedText(title, Qt::ElideRight, 220)));
    button->setVisible(!title.isEmpty());
}

} // namespace

class FindingsList::Rows : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void show(std::shared_ptr<const Report> report) {
        beginResetModel();
        m_report = std::move(report);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() || !m_report ? 0 : static_cast<int>(m_report->findings.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Finding& finding = m_report->findings[static_cast<std::size_t>(index.row())];
        if (role == Qt::DisplayRole)
            return qs(finding.message);
        if (role == Qt::ToolTipRole)
            return asToolTip(detailsOf(finding));
        return role == Qt::AccessibleDescriptionRole ? detailsOf(finding) : QVariant();
    }

private:
    std::shared_ptr<const Report> m_report;
};

class FindingsList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(FindingsList* list) : QStyledItemDelegate(list), m_list(*list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {60, rowHeightOf(m_list)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const auto row = static_cast<std::size_t>(index.row());
        const Finding& finding = m_list.m_report->findings[row];
        const Findings::Entry& entry = m_list.m_findings.entries()[row];
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme().selection);
        if (option.state.testFlag(QStyle::State_HasFocus))
            painter->fillRect(0, option.rect.top(), 2, option.rect.height(), theme().accent);
        QRect area = option.rect.adjusted(11, 0, -12 - m_list.buttonsWidth(index.row()), 0);
        drawIconLeft(*painter, area, markIcon(entry.mark));

        const QString text = finding.accepted
                                 ? tr("%1 Accepted: %2").arg(entry.message, qs(*finding.accepted))
                                 : entry.message;
        const QString name =
            finding.message.starts_with(finding.cause.name) ? qs(finding.cause.name) : QString();
        const QColor colour = finding.accepted ? theme().muted : theme().text;
        QFont bold = valueFont();
        bold.setWeight(QFont::DemiBold);
        const QFontMetrics metrics(valueFont());
        QString rest = text.mid(name.size());
        const int room = area.width() - QFontMetrics(bold).horizontalAdvance(name) - 4;
        // A sentence that is too long goes on in a second line.
        if (const qsizetype cut = metrics.elidedText(rest, Qt::ElideRight, room).lastIndexOf(' ');
            cut >= 0 && metrics.horizontalAdvance(rest) > room) {
            QRect below = area.adjusted(0, area.height() / 2, 0, -2);
            drawLine(*painter, below, rest.mid(cut + 1), valueFont(), colour);
            rest.truncate(cut);
            area.adjust(0, 2, 0, -area.height() / 2);
        }
        drawLine(*painter, area, name, bold, colour);
        // drawLine would make a space at the start visible.
        if (rest.startsWith(' '))
            area.adjust(metrics.horizontalAdvance(' '), 0, 0, 0);
        drawLine(*painter, area, rest.trimmed(), valueFont(), colour);
    }

private:
    const FindingsList& m_list;
};

FindingsList::FindingsList(Document& document, const Findings& findings)
    : m_findings(findings), m_rows(new Rows(this)), m_fixJob(document.jobs(), this) {
    setAccessibleName(tr("Findings"));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setModel(m_rows);
    setItemDelegate(new Delegate(this));
    connect(&findings, &Findings::changed, this, &FindingsList::refresh);
    for (const auto signal : {&QListView::activated, &QListView::clicked})
        connect(this, signal, this,
                [this](const QModelIndex& index) { Q_EMIT chosen(static_cast<std::size_t>(index.row())); });
}

std::optional<std::size_t> FindingsList::currentRow() const {
    return currentIndex().isValid() ? std::optional(static_cast<std::size_t>(currentIndex().row()))
                                    : std::nullopt;
}

void FindingsList::choose(std::size_t row) {
    setCurrentIndex(m_rows->index(static_cast<int>(row)));
    Q_EMIT chosen(row);
}

void FindingsList::updateGeometries() {
    QListView::updateGeometries();
    placeButtons();
}

void FindingsList::scrollContentsBy(int dx, int dy) {
    QListView::scrollContentsBy(dx, dy);
    placeButtons();
}

void FindingsList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
    Q_EMIT currentMoved();
    // Taking the keyboard makes the first row current, which chooses nothing.
    if (!m_quiet && current.isValid() && previous.isValid())
        Q_EMIT chosen(static_cast<std::size_t>(current.row()));
}

void FindingsList::refresh() {
    const QScopedValueRollback quiet(m_quiet, true);
    const std::optional<std::size_t> row = currentRow();
    const int scrolled = verticalScrollBar()->value();
    const std::shared_ptr<const Report> earlier = std::exchange(m_report, m_findings.report());
    m_fixJob.cancel();
    m_soughtRow.reset();
    m_fixTitles.removeIf([](const QHash<QString, FixTitle>::iterator& each) { return !each->isFresh; });
    for (FixTitle& each : m_fixTitles)
        each.isFresh = false;
    m_rows->show(m_report);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    Q_EMIT currentMoved();
    if (!row)
        return;
    const auto same = std::ranges::find_if(
        m_report->findings, [&](const Finding& each) { return isSameFault(each, earlier->findings[*row]); });
    if (same != m_report->findings.end())
        setCurrentIndex(m_rows->index(static_cast<int>(same - m_report->findings.begin())));
}

FindingsList::Buttons FindingsList::makeButtons(std::size_t position) {
    auto* strip = new QWidget(viewport());
    QHBoxLayout* row = makeRow(strip, {8, 0, 0, 0}, 7);
    const auto add = [&](Request request) {
        QPushButton* button = makeButton({}, [this, position, request] {
            choose(m_firstOnScreen + position);
            Q_EMIT requested(request);
        });
        // The keyboard stays with the list, and reaches these through the Findings menu.
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
        return button;
    };
    return {strip, add(Request::Example), add(Request::Fix)};
}

void FindingsList::placeButtons() {
    if (!m_report)
        return;
    const int height = rowHeightOf(*this);
    m_firstOnScreen = static_cast<std::size_t>(verticalScrollBar()->value());
    const std::size_t end =
        std::min(m_report->findings.size(),
                 m_firstOnScreen + static_cast<std::size_t>(viewport()->height() / height) + 1);
    while (m_firstOnScreen + m_buttons.size() < end)
        m_buttons.push_back(makeButtons(m_buttons.size()));
    std::optional<std::size_t> unknown;
    for (std::size_t position = 0; position < m_buttons.size(); ++position) {
        const Buttons& buttons = m_buttons[position];
        const std::size_t row = m_firstOnScreen + position;
        buttons.strip->setVisible(row < end);
        if (row >= end)
            continue;
        const Finding& finding = m_report->findings[row];
        const FixTitle fix = m_fixTitles.value(m_findings.entries()[row].message, {{}, false});
        if (!fix.isFresh && !finding.accepted && !unknown)
            unknown = row;
        showButton(buttons.example, finding.witness ? tr("Show example") : "");
        showButton(buttons.fix, finding.accepted ? "" : fix.title);
        buttons.strip->layout()->activate();
        const int width = buttons.strip->sizeHint().width();
        const int top = visualRect(m_rows->index(static_cast<int>(row))).top();
        buttons.strip->setGeometry(viewport()->width() - width - 11, top, width, height);
    }
    viewport()->update();
    if (unknown && unknown != m_soughtRow)
        lookForFix(*unknown);
}

void FindingsList::lookForFix(std::size_t row) {
    m_soughtRow = row;
    m_fixJob.start({}, [this, report = m_report, row](Task& task) -> Jobs::Finish {
        const Finding& finding = report->findings[row];
        const std::vector<Fix> fixes = fixesFor(*report, finding, 1, task);
        return [this, message = qs(finding.message), title = fixes.empty() ? QString() : qs(fixes[0].title)] {
            m_fixTitles[message] = {title};
            placeButtons();
        };
    });
}

int FindingsList::buttonsWidth(int row) const {
    const std::size_t position = static_cast<std::size_t>(row) - m_firstOnScreen;
    return position < m_buttons.size() ? m_buttons[position].strip->width() : 0;
}

} // namespace keyloom::gui
