#include "core/samples/text_maker.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <array>

namespace keyloom::samples {
namespace {

constexpr std::string_view givenNames = "Ann,Anna,Émile,bo,Zoë,Chidi,Dara,Farid,Greta,Hana,Ivo,Jun,Kofi,Lena,"
                                        "Mateo,Noor,Oskar,Priya,Rui,Søren,Tomás,Uma,Wen,Yara";
constexpr std::array<std::string_view, 13> familyNames{"Berg",   "Bergström", "de Vries", "Okafor", "O'Neill",
                                                       "Tanaka", "Silva",     "Novák",    "Haddad", "Kim",
                                                       "Rossi",  "Müller",    "Patel"};
constexpr std::string_view mailboxes = "ann,ann,Emil,zoë,bo,chidi,dara,farid,greta,hana,ivo,jun,kofi,lena,"
                                       "mateo,noor,oskar,priya,rui,uma,wen,yara";
constexpr std::string_view phrases =
    "Check the order,Check the order again,Überweisung is late,update the address,Add a seat,Send the "
    "report,Replace the cable,Review the draft,Confirm the date,Fix the export";
constexpr std::array<std::string_view, 8> phraseEndings{
    "",          " today",         " before Friday", " for the café",
    " (urgent)", " with the team", " next week",     " as agreed"};
constexpr std::string_view things =
    "Maple,Maple "
    "Leaf,Éclair,aurora,Basalt,Cedar,Delta,Ember,Fjord,Granite,Harbour,Indigo,Juniper,Kestrel,Lagoon,Meadow,"
    "Nimbus,Orchid,Prairie,Quartz,Summit,Tundra,Willow,Zephyr,北斗";
constexpr std::string_view people =
    "user customer person member author owner employee student contact patient driver guest player profile "
    "agent operator full display assignee";

struct Vocabulary {
    /// Any of these as a name's last word.
    std::string_view names;
    std::string_view values;
};

constexpr std::array<Vocabulary, 13> vocabularies{{
    {"city town", "York,Yorkton,Århus,de Bilt,Lisbon,Nairobi,Osaka,Quito,São Paulo,Tallinn,Toronto,Zürich"},
    {"country", "Niger,Nigeria,Côte d'Ivoire,Brazil,Canada,Germany,India,Japan,Kenya,Türkiye"},
    {"region zone area province", "north,north-east,south,east,west,central"},
    {"status state stage", "open,opened,pending,active,done,cancelled"},
    {"type kind category tier plan class group", "basic,basic-plus,Premium,standard,trial"},
    {"unit", "m,mm,kg,°C,l"},
    {"role", "admin,editor,member,viewer"},
    {"currency", "EUR,USD,GBP,JPY,BRL"},
    {"language locale lang", "en,en-GB,de,fr,ja,pt-BR"},
    {"color colour", "blue,blue-green,écru,Red,black,white"},
    {"method channel source", "web,webhook,phone,post,card"},
    {"tag tags label labels topic", "new,news,Sale,café,gift,urgent"},
    {"surname lastname", "Berg,Bergström,de Vries,Okafor,Tanaka,Silva,Novák,Haddad,Kim,Rossi"},
}};

void appendNumber(std::uint64_t number, ByteBuffer& out) {
    const fmt::format_int digits(number);
    out += std::string_view(digits.data(), digits.size());
}

std::string_view listedValues(const NameWords& name) {
    if (name.has("first given") && name.endsIn("name"))
        return givenNames;
    if (name.has("last family") && name.endsIn("name"))
        return vocabularies.back().values;
    const auto found =
        std::ranges::find_if(vocabularies, [&](const Vocabulary& each) { return name.endsIn(each.names); });
    return found == vocabularies.end() ? "" : found->values;
}

} // namespace

std::uint64_t awkwardNumber(std::uint64_t ordinal) {
    return ordinal < 10 ? (ordinal + 8) % 10 + 1 : ordinal + 1;
}

TextMaker::TextMaker(const std::string& entity, const std::string& attribute, bool identifies) {
    const NameWords name(attribute);
    const NameWords owner = name.words().size() > 1 ? name : NameWords(entity);
    m_stem = name.isId() && !owner.words().empty() ? owner.words()[0] : join(name.words(), "");
    const auto choose = [&](Kind kind, std::string_view words) {
        m_kind = kind;
        m_words = wordsIn(words, ',');
    };
    if (name.has("email mail") && !name.endsIn("id subject body"))
        choose(Kind::Email, mailboxes);
    else if (name.has("phone mobile fax"))
        m_kind = Kind::Phone;
    else if (name.isId())
        m_kind = Kind::Id;
    else if (name.endsIn("url uri link website avatar image"))
        m_kind = Kind::Url;
    else if (name.endsIn("username login handle"))
        m_stem = "user";
    else if (const std::string_view values = listedValues(name); !values.empty())
        choose(Kind::Listed, values);
    else if (name.endsIn("address addresses street"))
        choose(Kind::Street, things);
    else if (name.endsIn(people) || name.endsIn("to by") || (name.endsIn("name") && owner.has(people)))
        choose(Kind::Person, givenNames);
    else if (name.endsIn("subject title description summary text body content comment note notes message "
                         "detail details reason bio"))
        choose(Kind::Sentence, phrases);
    else if (!identifies || name.endsIn("name"))
        choose(Kind::Listed, things);
}

void TextMaker::appendNth(std::uint64_t ordinal, ByteBuffer& out) const {
    if (m_words.empty()) {
        if (m_kind != Kind::Id)
            out += m_kind == Kind::Phone ? "+1 555 01" : "https://example.com/";
        if (m_kind != Kind::Phone) {
            out += ordinal % 50 == 3 ? toUpper(m_stem) : m_stem;
            out += ordinal % 50 == 4 ? "-é" : "-";
        }
        appendNumber(awkwardNumber(ordinal), out);
        return;
    }
    if (m_kind == Kind::Street) {
        appendNumber(awkwardNumber(ordinal), out);
        out += ' ';
    }
    out += m_words[ordinal % m_words.size()];
    const std::uint64_t round = ordinal / m_words.size();
    if (m_kind == Kind::Street) {
        out += " Street";
    } else if (m_kind == Kind::Email) {
        if (round != 0)
            appendNumber(round, out);
        out += ordinal % m_words.size() == 1 ? "@mail.example.org" : "@mail.example";
    } else {
        if (m_kind == Kind::Person) {
            out += ' ';
            out += familyNames[(ordinal % m_words.size() + round) % familyNames.size()];
        }
        if (round >= (m_kind == Kind::Person ? familyNames.size() : 1)) {
            out += ' ';
            appendNumber(round + 1, out);
        }
    }
}

void TextMaker::appendAny(std::uint64_t draw, Dice& dice, ByteBuffer& out) const {
    if (m_kind != Kind::Person && m_kind != Kind::Sentence && m_kind != Kind::Listed) {
        appendNth(draw, out);
        return;
    }
    const std::size_t choices = m_words.size() * (m_kind == Kind::Person ? familyNames.size() : 1);
    appendNth(draw < 4 ? draw : dice.below(choices), out);
    if (m_kind == Kind::Sentence && draw >= 4)
        out += dice.pick(phraseEndings);
}

} // namespace keyloom::samples
