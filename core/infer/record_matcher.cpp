#include "core/infer/record_matcher.h"

#include "core/infer/words.h"
#include "core/keys/attribute_values.h"
#include "core/keys/key_reading.h"
#include "core/keys/template_renderer.h"
#include "core/keys/text_lengths.h"
#include "core/keys/timestamps.h"
#include "core/support/lists.h"

namespace keyloom::infer {
namespace {

using Kind = Filter::Kind;

/// Holes with nothing between them split in very many ways.
constexpr std::size_t mostSteps = 5000;

/// 0 if it varies.
std::size_t widthOf(const Template::Part& hole, const Attribute& attribute) {
    std::size_t width = fixedLength(attribute.type);
    if (attribute.type == AttributeType::Timestamp)
        width =
            attribute.format >= TimeFormat::EpochSeconds ? 0 : formatTimestamp(0, attribute.format).size();
    for (const Filter& filter : hole.filters)
        width = filter.kind == Kind::Shard ? 0 : filteredLength(width, filter);
    return width;
}

bool keepsValue(const Template::Part& hole) {
    return std::ranges::all_of(hole.filters, [](const Filter& filter) { return filter.kind < Kind::Year; });
}

} // namespace

RecordMatcher::RecordMatcher(const Chart& chart, const Candidate& candidate, const Survey& survey)
    : m_entry(chart.entries[candidate.entry]), m_survey(survey), m_delimiter(chart.delimiter),
      m_declaresAll(candidate.declaresAll), m_roles(survey.names.size() + 1),
      m_attributes(survey.names.size() + 1) {
    const TableLayout& table = chart.tableOf(m_entry);
    for (const Attribute& attribute : m_entry.attributes) {
        const std::size_t name = m_survey.positionOf(attribute.name);
        m_roles[name] = attribute.stored ? Role::Stored : Role::Forbidden;
        m_attributes[name] = &attribute;
        if (!attribute.stored)
            m_hidden.push_back({&attribute});
        else if (!attribute.optional)
            m_required.push_back(name);
        if (attribute.stored && candidate.isNew && !attribute.values.empty() && name < survey.names.size())
            m_listed.push_back(name);
    }
    for (std::size_t key = 0; key < table.keys.size(); ++key) {
        const bool ofTable = table.primary().hasKey(key);
        if (ofTable)
            m_tableKeyNames.push_back(survey.positionOf(table.keys[key].name));
        if (!m_entry.keys[key].isTemplated())
            continue;
        Key& compiled = (ofTable ? m_tableKeys : m_indexKeys)
                            .emplace_back(Key{key, m_survey.positionOf(table.keys[key].name)});
        for (const KeyCase& each : m_entry.keys[key].cases)
            compiled.cases.push_back(compile(each.text));
        for (const Piece& piece :
             ofTable && !compiled.cases.empty() ? compiled.cases[0] : std::vector<Piece>())
            m_specificity += piece.literal.size() + (piece.width > 0 ? 1 : 0);
        if (m_roles[compiled.name] == Role::Unknown)
            m_roles[compiled.name] = Role::Made;
    }
    if (!table.typeAttribute.empty())
        m_roles[m_typeName.emplace(m_survey.positionOf(table.typeAttribute))] = Role::Made;
    for (const Named<std::string>& flag : candidate.flags)
        m_flags.push_back({flag.name, m_survey.positionOf(flag.content)});
}

std::vector<RecordMatcher::Piece> RecordMatcher::compile(const Template& text) {
    std::vector<Piece> pieces;
    for (const Template::Part& part : text.parts()) {
        if (!part.isHole) {
            pieces.push_back({part.text});
            continue;
        }
        const Attribute* attribute = findNamed(m_entry.attributes, part.text);
        const auto hidden = std::ranges::find(m_hidden, attribute, &Hidden::attribute);
        pieces.push_back({{},
                          attribute,
                          &part,
                          attribute->stored ? m_survey.positionOf(part.text)
                                            : static_cast<std::size_t>(hidden - m_hidden.begin()),
                          widthOf(part, *attribute),
                          refusesDelimiter(text, part, *attribute)});
    }
    return pieces;
}

/// With the first `length` bytes as the first piece, which is a hole.
bool RecordMatcher::fitsHole(std::span<const Piece> pieces, std::string_view rest, std::size_t length,
                             const ItemCursor& item) {
    const Piece& piece = pieces[0];
    const std::string_view text = rest.substr(0, length);
    if (length > rest.size() || ++m_steps > mostSteps ||
        (piece.isGuarded && text.find(m_delimiter) != std::string_view::npos))
        return false;
    if (piece.attribute->stored || !keepsValue(*piece.hole) || m_hidden[piece.slot].piece)
        return fits(pieces.subspan(1), rest.substr(length), item);
    if (piece.attribute->type == AttributeType::Integer &&
        !isDigits(text.substr(text.starts_with('-') ? 1 : 0)))
        return false;
    Hidden& hidden = m_hidden[piece.slot];
    hidden.piece = &piece;
    hidden.text = text;
    if (fits(pieces.subspan(1), rest.substr(length), item))
        return true;
    hidden.piece = nullptr;
    return false;
}

bool RecordMatcher::fits(std::span<const Piece> pieces, std::string_view rest, const ItemCursor& item) {
    if (pieces.empty())
        return rest.empty();
    const Piece& piece = pieces[0];
    if (!piece.attribute)
        return rest.starts_with(piece.literal) &&
               fits(pieces.subspan(1), rest.substr(piece.literal.size()), item);
    const Hidden* hidden = piece.attribute->stored ? nullptr : &m_hidden[piece.slot];
    const bool isAsItIs = piece.hole->filters.empty() && piece.attribute->type != AttributeType::Timestamp &&
                          piece.attribute->type != AttributeType::Uuid;
    if (hidden ? hidden->piece && hidden->piece->hole->filters == piece.hole->filters : isAsItIs) {
        const std::string_view known = hidden ? hidden->text : item[piece.slot].bytes();
        return rest.starts_with(known) && fitsHole(pieces, rest, known.size(), item);
    }
    if (piece.width > 0 || pieces.size() == 1)
        return fitsHole(pieces, rest, piece.width > 0 ? piece.width : rest.size(), item);
    for (std::size_t length = rest.find(pieces[1].literal); length != std::string_view::npos;
         length = rest.find(pieces[1].literal, length + 1))
        if ((length > 0 || !pieces[1].attribute) && fitsHole(pieces, rest, length, item))
            return true;
    return false;
}

bool RecordMatcher::reads(const Key& key, const ItemCursor& item) {
    m_steps = 0;
    return std::ranges::any_of(key.cases, [&](const std::vector<Piece>& pieces) {
        return fits(pieces, item[key.name].bytes(), item);
    });
}

bool RecordMatcher::claims(const ItemCursor& item) {
    m_oddKey.reset();
    if (m_typeName && item[*m_typeName] != ValueView::string(m_entry.typeValue))
        return false;
    for (Hidden& hidden : m_hidden)
        hidden.piece = nullptr;
    return std::ranges::all_of(m_tableKeys, [&](const Key& key) { return reads(key, item); }) &&
           std::ranges::none_of(m_tableKeyNames,
                                [&](std::size_t name) { return item[name].bytes().empty(); }) &&
           std::ranges::all_of(m_listed, [&](std::size_t name) {
               return item[name] ? contains(m_attributes[name]->values, item[name])
                                 : m_attributes[name]->optional;
           });
}

bool RecordMatcher::accepts(const ItemCursor& item) {
    for (const ItemCursor::Entry& entry : item.entries())
        if (m_roles[entry.name] == Role::Forbidden || (m_declaresAll && m_roles[entry.name] == Role::Unknown))
            return false;
    if (std::ranges::any_of(m_required, [&](std::size_t name) { return item[name].type() <= Type::Null; }))
        return false;
    for (const Key& key : m_indexKeys)
        if (!m_oddKey && item[key.name] && !reads(key, item))
            m_oddKey = key.position;
    return !m_oddKey;
}

ValueView RecordMatcher::valueOf(const Hidden& hidden, Value& scratch) {
    const Attribute& attribute = *hidden.attribute;
    if (attribute.type == AttributeType::Binary)
        return {Type::Binary, hidden.text};
    if (storedType(attribute.type) == Type::String && attribute.format < TimeFormat::EpochSeconds &&
        hidden.piece->hole->filters.empty())
        return ValueView::string(hidden.text);
    return scratch = readHole(*hidden.piece->hole, attribute, std::string(hidden.text));
}

bool RecordMatcher::admits(const ItemCursor& item) const {
    const auto suits = [](const Attribute& attribute, ValueView value) {
        Value converted;
        return value.is(Type::Null) || (value.is(Type::String) && attribute.type == AttributeType::String) ||
               admitValue(attribute, value, converted).empty();
    };
    Value scratch;
    return std::ranges::all_of(item.entries(),
                               [&](const ItemCursor::Entry& entry) {
                                   return m_roles[entry.name] != Role::Stored ||
                                          suits(*m_attributes[entry.name], entry.value);
                               }) &&
           std::ranges::all_of(m_hidden, [&](const Hidden& hidden) {
               return !hidden.piece || suits(*hidden.attribute, valueOf(hidden, scratch));
           });
}

void RecordMatcher::write(const ItemCursor& item, RecordBlockBuilder& record) const {
    Value scratch;
    for (const Hidden& hidden : m_hidden)
        if (const ValueView value = hidden.piece ? valueOf(hidden, scratch) : ValueView())
            record.add(hidden.attribute->name, value);
    for (const ItemCursor::Entry& entry : item.entries())
        if (m_roles[entry.name] != Role::Made)
            record.add(m_survey.names[entry.name], entry.value);
    for (const Named<std::size_t>& flag : m_flags)
        record.add(flag.name, ValueView::boolean(static_cast<bool>(item[flag.content])));
}

} // namespace keyloom::infer
