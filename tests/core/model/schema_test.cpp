#include "core/dynamo/json.h"
#include "core/model/model_fields.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const Value& schema() {
    static const Value json = parseJson(readTextFile(sourcePath("resources/keyloom.schema.json")));
    return json;
}

std::string sorted(std::vector<std::string> names) {
    std::erase(names, "");
    std::ranges::sort(names);
    return join(names, " ");
}

std::string textsOf(ValueView list) {
    std::vector<std::string> texts;
    for (const ValueView text : list.elements())
        texts.push_back(text.text());
    return sorted(texts);
}

/// The choices of a property, wherever it states them.
std::string choicesOf(ValueView property) {
    if (property["allOf"])
        return textsOf(schema()["definitions"]["attributeType"]["enum"]);
    return textsOf(property["anyOf"] ? property["anyOf"].element(1)["enum"] : property["enum"]);
}

template <class Part>
void compare(ValueView definition, std::vector<std::string> names = {},
             std::vector<std::string> required = {}) {
    names.emplace_back("description");
    describe(Part(), [&](const char* name, auto member, Presence presence = Presence::Optional) {
        names.emplace_back(name);
        if (presence == Presence::Required)
            required.emplace_back(name);
        using Member = std::remove_cvref_t<decltype(Part().*member)>;
        if constexpr (std::is_enum_v<Member>)
            COMPARE_TEXT(choicesOf(definition["properties"][name]), sorted(spellings(Member())));
    });
    std::vector<std::string> described;
    for (const Field& property : definition["properties"].fields())
        if (property.value["description"])
            described.emplace_back(property.name);
    COMPARE_TEXT(sorted(described), sorted(names));
    COMPARE_TEXT(textsOf(definition["required"]), sorted(required));
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void describesEveryFieldAndChoice() {
        const ValueView definitions = schema()["definitions"];
        compare<Model>(schema(), {"$schema", "keyloom", "samples"}, {"keyloom"});
        compare<KeyStyle>(definitions["keyStyle"]);
        compare<Table>(definitions["table"]);
        compare<Index>(definitions["index"]);
        compare<KeyAttribute>(definitions["key"]);
        compare<Entity>(definitions["entity"]);
        compare<Attribute>(definitions["attribute"]);
        compare<PinCase>(definitions["pinCase"]);
        compare<Link>(definitions["link"]);
        compare<Pattern>(definitions["pattern"]);
        compare<Acceptance>(definitions["acceptance"]);
    }
};

KEYLOOM_TEST(SchemaTest)
#include "schema_test.moc"
