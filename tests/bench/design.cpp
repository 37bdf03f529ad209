// Times the designer on the briefs in tests/data, and on random briefs of 40 entities and 100 patterns.
// With a folder as its argument, it also saves the random briefs there.

#include "core/design/designer.h"
#include "core/formats/model_file.h"
#include "tests/support/random_briefs.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QElapsedTimer>
#include <fmt/core.h>

using namespace keyloom;

namespace {

void measure(const std::string& name, const Model& brief) {
    QElapsedTimer clock;
    clock.start();
    const Design design = designKeys(brief);
    const qint64 one = clock.restart();
    alternativeDesigns(brief);
    fmt::print("{:24} {:6} ms {:6} ms   {}\n", name, one, clock.elapsed(), design.summary());
}

} // namespace

int main(int argc, char** argv) {
    fmt::print("{:24} {:>9} {:>9}\n", "Brief", "Design", "All three");
    const QDir briefs(QString::fromStdString(testing::sourcePath("tests/data/briefs")));
    for (const QFileInfo& file : briefs.entryInfoList({"*.json"}))
        measure(file.baseName().toStdString(), loadModel(file.filePath().toStdString()).model);
    for (unsigned seed = 1; seed <= 5; ++seed) {
        testing::Dice dice(seed);
        const Model brief = testing::randomBrief(dice, 40, 100);
        if (argc > 1)
            saveModel(brief, fmt::format("{}/random-{}.keyloom.json", argv[1], seed));
        measure(fmt::format("random {}", seed), brief);
    }
}
