#include "core/infer/proposal.h"
#include "tests/core/infer/inferred.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model zoo() {
    return tableWith(R"({"PK": "z#1", "SK": "z#1", "Entity": "zoo", "city": "Oslo"},
        {"PK": "z#1", "SK": "a#1", "Entity": "animal", "diet": "meat"},
        {"PK": "z#1", "SK": "a#2", "Entity": "animal", "diet": "plants"},
        {"PK": "z#1", "SK": "a#3", "Entity": "animl", "diet": "plants"})");
}

} // namespace

class ProposalTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void renamesAnEntityAndItsId() {
        const Proposal proposal = Proposal(zoo()).withEntityRenamed("zoo", "Zone");
        VERIFY_CONTAINS(chartOf(proposal.inference().model),
                        "Zone 1 z#{zoneId} z#{zoneId}\nanimal 2 z#{zoneId}");
        QVERIFY(itemsOf(proposal.inference().model) == itemsOf(zoo()));
        VERIFY_CONTAINS(errorOf([&] { proposal.withEntityRenamed("Zone", "animal"); }), "animal");
    }

    void renamesAKeyPartEverywhere() {
        const Proposal proposal = Proposal(zoo())
                                      .withPartRenamed("zooId", "site")
                                      .withPartRenamed("site", "park")
                                      .withEntityRenamed("zoo", "Zone");
        VERIFY_CONTAINS(chartOf(proposal.inference().model), "Zone 1 z#{park} z#{park}\nanimal 2 z#{park}");
        for (const char* refused : {"diet", "PK", "Entity", "a|b", ""})
            QVERIFY2(errorOf([&] { proposal.withPartRenamed("park", refused); }) != "no error", refused);
    }

    void mergesTypes() {
        const Proposal first(zoo());
        VERIFY_CONTAINS(errorsIn(first.inference().model), "the same primary key");
        const Model model = first.merged({"animal", "animl"}).inference().model;
        COMPARE_TEXT(chartOf(model), "zoo 1 z#{zooId} z#{zooId}\nanimal 3 z#{zooId} a#{animalId}");
        QVERIFY(itemsOf(model) == itemsOf(zoo()));
        COMPARE_TEXT(errorsIn(model), "");
    }

    void splitsByValueAndMergesBack() {
        const Proposal joined = Proposal(zoo()).merged({"animal", "animl"});
        const Proposal split = joined.splitByValue("animal", "diet");
        VERIFY_CONTAINS(chartOf(split.inference().model),
                        "MeatAnimal 1 z#{zooId} a#{animalId}\nPlantsAnimal 2 z#{zooId} a#{animalId}");
        QVERIFY(itemsOf(split.inference().model) == itemsOf(zoo()));
        COMPARE_TEXT(errorsIn(split.inference().model), "");
        QVERIFY(split.merged({"MeatAnimal", "PlantsAnimal"})
                    .withEntityRenamed("MeatAnimal", "animal")
                    .inference()
                    .model == joined.inference().model);
        VERIFY_CONTAINS(errorOf([&] { joined.splitByValue("zoo", "city"); }), "from 2 to 12 values");
    }

    void splitsByKeyShape() {
        const Model model = tableWith(
            R"({"PK": "CAR#1", "SK": "PART#SEATS", "n": 1}, {"PK": "CAR#1", "SK": "PART#DOORS", "n": 2})");
        const Proposal split = Proposal(model).splitByKeyShape("Part");
        COMPARE_TEXT(chartOf(split.inference().model),
                     "Seat 1 CAR#{carId} PART#SEATS\nDoor 1 CAR#{carId} PART#DOORS");
        VERIFY_CONTAINS(errorOf([&] { split.splitByKeyShape("Seat"); }), "have one shape");
    }

    void splitsItemsBeyondTheSample() {
        std::string items;
        for (int number = 0; number < 5000; ++number)
            items += fmt::format(R"({}{{"PK": "PET#{}", "SK": "META", "legs": {}}})", number == 0 ? "" : ",",
                                 number, number == 4321 ? 0 : 2 + (2 * (number % 2)));
        const Proposal split = Proposal(tableWith(items)).splitByValue("Pet", "legs");
        QCOMPARE(split.inference().literal, 0U);
        QCOMPARE(split.entities().size(), 3U);
    }

    void stopsWhenCancelled() {
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, Proposal(zoo(), task));
    }
};

KEYLOOM_TEST(ProposalTest)
#include "proposal_test.moc"
