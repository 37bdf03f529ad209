#include "core/prove/sieve.h"

#include "core/keys/template_renderer.h"
#include "core/support/lists.h"

namespace keyloom::prove {
namespace {

using namespace relation;

/// A place in a key template.
class Reader {
public:
    Reader(const Template& text, const std::vector<Attribute>& attributes)
        : m_text(text), m_attributes(attributes) {
        enter(0);
    }

    bool ended() const { return m_part == m_text.parts().size(); }
    bool atHole() const { return !ended() && m_literal.empty(); }
    std::string_view literal() const { return m_literal; }

    void skip(std::size_t bytes) {
        m_literal.remove_prefix(bytes);
        if (m_literal.empty())
            enter(m_part + 1);
    }

    /// Whether the hole never holds `stop`, a character of the delimiter, and ends at it or at the end.
    bool endsAt(char stop) const {
        const std::vector<Template::Part>& parts = m_text.parts();
        if (m_part + 1 < parts.size() && (parts[m_part + 1].isHole || parts[m_part + 1].text[0] != stop))
            return false;
        const Attribute* attribute = findNamed(m_attributes, parts[m_part].text);
        if (!attribute || attribute->type == AttributeType::Any || attribute->type == AttributeType::Binary)
            return false;
        if (attribute->type == AttributeType::String)
            return refusesDelimiter(m_text, parts[m_part], *attribute);
        return std::isalnum(stop) == 0 && stop != '-' && stop != ':' && stop != '.';
    }

private:
    void enter(std::size_t part) {
        m_part = part;
        m_literal = ended() || m_text.parts()[part].isHole ? std::string_view() : m_text.parts()[part].text;
    }

    const Template& m_text;
    const std::vector<Attribute>& m_attributes;
    std::size_t m_part = 0;
    std::string_view m_literal;
};

bool mayRelate(Reader left, Reader right, Relations wanted, std::string_view delimiter) {
    while (!left.ended() && !right.ended()) {
        if (!left.atHole() && !right.atHole()) {
            if (const Relations found = relationOf(left.literal(), right.literal()); (found & diverges) != 0)
                return (found & wanted) != 0;
            const std::size_t shared = std::min(left.literal().size(), right.literal().size());
            left.skip(shared);
            right.skip(shared);
            continue;
        }
        const char stop = delimiter.empty() ? '\x80' : delimiter[0];
        if ((wanted & diverges) != 0 || !left.atHole() || !right.atHole() ||
            static_cast<unsigned char>(stop) >= 0x80 || !left.endsAt(stop) || !right.endsAt(stop))
            return true;
        // Two such holes are equal, or the keys diverge, or the key that ends there is the other's start.
        left.skip(0);
        right.skip(0);
        if ((left.ended() && (wanted & prefix) != 0) || (right.ended() && (wanted & extends) != 0))
            return true;
    }
    if (left.atHole() || right.atHole())
        return true;
    return (wanted & (!left.ended() ? extends : !right.ended() ? prefix : same)) != 0;
}

} // namespace

bool mayBeRead(const Read& read, std::size_t entry) {
    const ChartEntry& subject = read.chart.entries[entry];
    if (subject.table != read.plan.table || !subject.fault.empty())
        return false;
    // A record of the meaning may bring an index key that its entity does not declare.
    for (const auto* side : {&read.index.partitionKey, &read.index.sortKey})
        for (const std::size_t key : *side)
            if (!subject.keys[key])
                return contains(read.named, read.table.keys[key].name) && read.means(entry);
    const auto mayPass = [&](const KeyTest& test) {
        return read.table.keys[test.key].type != Type::String ||
               std::ranges::any_of(subject.keys[test.key].cases, [&](const KeyCase& each) {
                   return mayRelate({each.text, subject.attributes}, {test.bound, read.meaning.parameters},
                                    test.relations, read.chart.delimiter);
               });
    };
    const std::optional<Enclosure>& enclosure = read.enclosure;
    return std::ranges::all_of(read.keyTests, mayPass) &&
           (!enclosure || mayPass(enclosure->start) || (enclosure->orElse && mayPass(*enclosure->orElse)));
}

bool mayShareKey(const Chart& chart, const ChartEntry& first, const ChartEntry& second) {
    if (first.table != second.table || !first.fault.empty() || !second.fault.empty())
        return false;
    const TableLayout& table = chart.tableOf(first);
    const auto mayAgree = [&](std::size_t key) {
        for (const KeyCase& left : first.keys[key].cases)
            for (const KeyCase& right : second.keys[key].cases)
                if (table.keys[key].type != Type::String ||
                    mayRelate({left.text, first.attributes}, {right.text, second.attributes}, same,
                              chart.delimiter))
                    return true;
        return false;
    };
    return std::ranges::all_of(table.primary().sortKey, mayAgree) &&
           std::ranges::all_of(table.primary().partitionKey, mayAgree);
}

} // namespace keyloom::prove
