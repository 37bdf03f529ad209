#include "tests/support/random_briefs.h"

#include "core/support/lists.h"

#include <fmt/core.h>

namespace keyloom::testing {
namespace {

using Names = std::vector<std::string>;

Value text(std::string_view value) {
    return Value::string(value);
}

std::vector<Attribute> plainAttributes(Dice& dice) {
    return {
        {.name = "at", .type = AttributeType::Timestamp, .isMutable = dice.oneIn(5)},
        {.name = "status", .values = {text("new"), text("open"), text("done")}, .isMutable = !dice.oneIn(4)},
        {.name = "name", .distinct = 20, .freeText = dice.oneIn(3), .ignoreCase = dice.oneIn(3)},
        {.name = "rank",
         .type = AttributeType::Integer,
         .min = Value::integer(0),
         .max = Value::integer(120)},
        {.name = "score", .type = AttributeType::Number, .isMutable = dice.oneIn(2)},
        {.name = "due", .type = AttributeType::Date, .optional = true, .isMutable = true},
        {.name = "tag", .optional = dice.oneIn(2), .distinct = 4},
        {.name = "flag", .type = AttributeType::Boolean}};
}

class BriefMaker {
public:
    explicit BriefMaker(Dice& dice) : m_dice(dice) {}

    void addEntity() {
        const std::size_t number = m_model.entities.size();
        Entity entity{.name = fmt::format("Thing{}", number),
                      .count = 100.0 * static_cast<double>((number + 1) * (1 + m_dice.below(20)))};
        Names& references = m_references.emplace_back();
        for (std::size_t count = number == 0 ? 0 : m_dice.below(3); count > 0; --count)
            addOnce(references, idOf(m_dice.below(number)));
        Names& identity = m_identities.emplace_back(Names{idOf(number)});
        if (!references.empty() && m_dice.oneIn(4))
            identity.insert(identity.begin(), references[0]);
        for (const std::string& name : identity)
            entity.id += fmt::format("{}{{{}}}", entity.id.empty() ? "" : "#", name);
        entity.attributes = plainAttributes(m_dice);
        for (const std::string& name : references)
            entity.attributes.push_back({.name = name});
        m_model.entities.push_back(std::move(entity));
    }

    void addPattern() {
        const std::size_t entity = m_dice.below(m_model.entities.size());
        Pattern pattern = m_dice.oneIn(4) ? writeOf(entity) : readOf(entity);
        pattern.name = fmt::format("pattern{}", m_model.patterns.size());
        pattern.perMonth = 1000.0 * static_cast<double>(1 + m_dice.below(5000));
        m_model.patterns.push_back(std::move(pattern));
    }

    Model take() { return std::move(m_model); }

private:
    static std::string idOf(std::size_t entity) { return fmt::format("thing{}Id", entity); }

    Pattern writeOf(std::size_t entity) {
        const std::string& name = m_model.entities[entity].name;
        if (m_dice.oneIn(2))
            return {.put = name, .peakPerSecond = m_dice.oneIn(3) ? 2500 : 10};
        Pattern write{.given = m_identities[entity]};
        for (const std::string& reference : m_dice.oneIn(2) ? m_references[entity] : Names())
            addOnce(*write.given, reference);
        if (m_dice.oneIn(4)) {
            write.remove = name;
        } else {
            write.update = name;
            write.sets = {m_dice.pick({"status", "due", "score"})};
        }
        return write;
    }

    /// Other entities that have the attribute, or the parent that it identifies, join the read.
    void addCompany(Pattern& read, const std::string& shared) {
        for (std::size_t other = 0; other < m_model.entities.size(); ++other) {
            const std::string& name = m_model.entities[other].name;
            if (m_identities[other] == Names{shared} && name != read.returns[0] && m_dice.oneIn(2))
                read.with = name;
            else if ((contains(m_references[other], shared) || idOf(other) == shared) && m_dice.oneIn(2))
                addOnce(read.returns, name);
        }
    }

    Pattern readOf(std::size_t entity) {
        Pattern read{.returns = {m_model.entities[entity].name}, .given = m_identities[entity]};
        read.consistent = m_dice.oneIn(12);
        if (m_dice.oneIn(4))
            return read;
        const Names& references = m_references[entity];
        read.given = m_dice.oneIn(10) ? Names()
                     : references.empty() || m_dice.oneIn(5)
                         ? Names{m_dice.pick({"name", "tag", "status", "due"})}
                         : Names{m_dice.pick(references)};
        if (read.given->size() == 1 && contains(references, read.given->front()) && m_dice.oneIn(3))
            addCompany(read, read.given->front());
        if (m_dice.oneIn(5))
            addOnce(*read.given, m_dice.pick({"status", "tag", "flag", "rank"}));
        if (const std::string order = m_dice.pick({"at", "at", "at", "name", "rank", "score", "due"});
            m_dice.oneIn(2) && !contains(*read.given, order)) {
            read.orderBy = order;
            read.descending = m_dice.oneIn(2);
            read.range = static_cast<Range>(m_dice.oneIn(2) ? 0 : 1 + m_dice.below(order == "name" ? 6 : 5));
            read.limit = m_dice.oneIn(3) ? std::optional(3) : std::nullopt;
        }
        if (m_dice.oneIn(4))
            read.where = m_dice.pick(
                {"status = 'open'", "status <> 'done'", "attribute_exists(due)", "attribute_not_exists(due)",
                 "rank >= {least}", "rank < 50 AND flag = true", "contains(tag, {part})", "flag = {wanted}"});
        if (m_dice.oneIn(8))
            read.select = {"name", "rank"};
        return read;
    }

    Dice& m_dice;
    Model m_model;
    /// By entity.
    std::vector<Names> m_references;
    std::vector<Names> m_identities;
};

} // namespace

Model randomBrief(Dice& dice, std::size_t entities, std::size_t patterns) {
    BriefMaker maker(dice);
    for (std::size_t each = 0; each < entities; ++each)
        maker.addEntity();
    for (std::size_t each = 0; each < patterns; ++each)
        maker.addPattern();
    return maker.take();
}

} // namespace keyloom::testing
