#include "app/gui/design/design_pages.h"

#include "app/gui/findings/finding_dialogs.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"

#include <QDialog>

namespace keyloom::gui {
namespace {

QString escaped(const std::string& text) {
    return qs(text).toHtmlEscaped();
}

/// Paragraphs beside the name of what they are about.
QString notesHtml(const std::vector<std::pair<std::string, QString>>& notes) {
    QString html = "<table width='100%' cellspacing='0' cellpadding='4'>";
    const std::string* previous = nullptr;
    for (const auto& [subject, text] : notes) {
        html += QString("<tr><td style='white-space: pre'><b>%1</b>  </td><td width='100%'>%2</td></tr>")
                    .arg(previous && *previous == subject ? QString() : escaped(subject), text);
        previous = &subject;
    }
    return html + "</table>";
}

QString keysHtml(const std::vector<FieldChange>& changes) {
    return QString("<div style=\"font-family: '%1'\">%2</div>").arg(keyFont().family(), changesHtml(changes));
}

QString reasonsHtml(const Design& design) {
    std::vector<std::pair<std::string, QString>> notes;
    notes.reserve(design.reasons.size());
    for (const DesignReason& reason : design.reasons)
        notes.emplace_back(reason.subject, escaped(reason.text));
    return notesHtml(notes);
}

QString unservedHtml(const Design& design) {
    std::vector<std::pair<std::string, QString>> notes;
    notes.reserve(design.unserved.size());
    for (const UnservedRead& read : design.unserved)
        notes.emplace_back(
            read.pattern,
            QDialog::tr("%1<br><i>Nearest:</i> %2").arg(escaped(read.cause), escaped(read.nearest)));
    return notesHtml(notes);
}

} // namespace

std::vector<DesignOffer> offersFor(const Model& model, const DesignOptions& options, Task& task) {
    const Chart present = flatten(model);
    std::optional<Chart> first;
    std::vector<DesignOffer> offers;
    for (Design& design : alternativeDesigns(model, options, task)) {
        const Chart chart = flatten(design.model);
        if (!first)
            first = chart;
        const bool changesModel = design.model != model;
        offers.push_back({std::move(design), changesModel, indexChangesBetween(present, chart),
                          indexChangesBetween(*first, chart)});
    }
    return offers;
}

std::vector<DesignPage> pagesOf(const std::vector<DesignOffer>& offers, std::size_t chosen) {
    const DesignOffer& offer = offers[chosen];
    const Design& design = offer.design;
    std::vector<DesignPage> pages;
    if (offer.changesModel) {
        pages.push_back({QDialog::tr("Keys"), keysHtml(offer.changes)});
        pages.push_back({QDialog::tr("Reasons"), reasonsHtml(design)});
    }
    if (!design.unserved.empty())
        pages.push_back({QDialog::tr("Not served (%1)").arg(design.unserved.size()), unservedHtml(design)});
    if (!offer.differences.empty())
        pages.push_back(
            {QDialog::tr("Against “%1”").arg(qs(offers[0].design.title)), keysHtml(offer.differences)});
    if (pages.empty())
        pages.push_back({QDialog::tr("Keys"),
                         design.reads == 0
                             ? QDialog::tr("There are no reads yet. Add entities and access patterns, and "
                                           "their keys are designed here.")
                             : QDialog::tr("Every read has a key already, so there is nothing to change.")});
    return pages;
}

} // namespace keyloom::gui
