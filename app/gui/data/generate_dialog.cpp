#include "app/gui/data/generate_dialog.h"

#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/workspace.h"
#include "core/model/sample_count.h"
#include "core/samples/generator.h"
#include "core/support/text.h"

namespace keyloom::gui {
namespace {

void generate(Workspace& workspace, std::size_t total, std::uint64_t seed) {
    const auto notes = std::make_shared<std::vector<std::string>>();
    const auto change = [total, seed, notes](Model& model, Task& task) {
        const GeneratedSamples generated = generateSamples(model, total, seed, task);
        model = generated.appliedTo(model);
        *notes = generated.notes;
    };
    workspace.document().editInBackground(QDialog::tr("Generate samples"), change, [&workspace, seed, notes] {
        workspace.notice().postList(notes->empty() ? NoticeBar::Tone::Info : NoticeBar::Tone::Warning,
                                    QDialog::tr("Generated %1 from seed %2.")
                                        .arg(qs(counted(sampleCount(workspace.document().model()), "record")))
                                        .arg(seed),
                                    *notes);
    });
}

} // namespace

void showGenerateDialog(Workspace& workspace) {
    auto* dialog = new QDialog(&workspace);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Generate samples"));
    QSpinBox* total = makeNumberBox(1, mostGeneratedRecords, 1000);
    QSpinBox* seed = makeNumberBox(0, std::numeric_limits<int>::max(), 1);
    QLabel* about = makeLabel(QDialog::tr("Records for every entity, with real parents and awkward values.\n"
                                          "The same number and seed always give the same records."));
    QVBoxLayout* column = makeColumn(dialog, {16, 14, 16, 14}, 14);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(about);
    QHBoxLayout* fields = makeRow(nullptr, {}, 10);
    column->addLayout(fields);
    fields->addWidget(labelled(QDialog::tr("&Number of records"), total), 1);
    fields->addWidget(labelled(QDialog::tr("&Seed"), seed), 1);
    if (const std::size_t present = sampleCount(workspace.document().model()); present != 0)
        column->addWidget(makeLabel(QDialog::tr("This replaces the present %1. Undo takes it back.")
                                        .arg(qs(counted(present, "sample"))),
                                    "warning"));
    QHBoxLayout* answers = makeRow(nullptr, {}, 8);
    column->addLayout(answers);
    answers->addStretch();
    addAnswers(*dialog, *answers, QDialog::tr("Generate"));
    QObject::connect(dialog, &QDialog::accepted, &workspace, [&workspace, total, seed] {
        generate(workspace, static_cast<std::size_t>(total->value()),
                 static_cast<std::uint64_t>(seed->value()));
    });
    total->setFocus();
    total->selectAll();
    dialog->open();
}

} // namespace keyloom::gui
