#pragma once

#include "core/infer/infer.h"
#include "core/keys/chart.h"

#include <map>

namespace keyloom {

namespace infer {
struct Group;
} // namespace infer

/// What inference makes of a model's literal items, for a user to look over and change. It never changes
/// itself, so any thread may read it: each change gives a new proposal, learnt and verified afresh, or throws
/// an Error that says why it can't be made.
class Proposal {
public:
    struct NewEntity {
        std::string name;
        std::size_t table = 0;
        std::size_t count = 0;
        /// A few of its items, as maps.
        std::vector<Value> examples;
        /// The values in its keys that are stored nowhere else.
        std::vector<std::string> keyParts;
        /// The attributes with so few values that it could be split by one.
        std::vector<std::string> splitters;
    };
    struct LiteralItem {
        std::size_t table = 0;
        Value item;
        std::string reason;
    };

    explicit Proposal(const Model& model, Task& task = Task::unwatched());

    const Inference& inference() const { return m_inference; }
    const Chart& chart() const { return m_chart; }
    const std::vector<NewEntity>& entities() const { return m_entities; }
    /// The first few hundred.
    const std::vector<LiteralItem>& literalItems() const { return m_literalItems; }

    Proposal withEntityRenamed(const std::string& from, const std::string& to,
                               Task& task = Task::unwatched()) const;
    /// In every entity that has the part.
    Proposal withPartRenamed(const std::string& from, const std::string& to,
                             Task& task = Task::unwatched()) const;
    /// The result has the first one's name.
    Proposal merged(const std::vector<std::string>& entities, Task& task = Task::unwatched()) const;
    Proposal splitByValue(const std::string& entity, const std::string& attribute,
                          Task& task = Task::unwatched()) const;
    Proposal splitByKeyShape(const std::string& entity, Task& task = Task::unwatched()) const;

private:
    struct Choices;

    Proposal(Choices choices, Task& task);
    using Division = std::function<std::vector<infer::Group>(const infer::Group&)>;
    Proposal split(const std::string& entity, const Division& divide, Task& task) const;

    std::shared_ptr<const Choices> m_choices;
    Inference m_inference;
    Chart m_chart;
    std::vector<NewEntity> m_entities;
    std::vector<LiteralItem> m_literalItems;
    /// By table, in ascending order.
    std::vector<std::vector<std::uint32_t>> m_literalRows;
    /// By a key part's name: what PartRenames knows it by.
    std::multimap<std::string, std::string> m_handles;
};

} // namespace keyloom
