#include "core/edit/naming.h"

#include "core/dynamo/condition_syntax.h"
#include "core/model/template.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// "order item" and "ORDER_ITEM" give "OrderItem".
std::string pascalCase(std::string_view name) {
    std::string result;
    bool startsWord = true;
    for (const std::string& character :
         charactersOf(name == toUpper(name) ? toLower(name) : std::string(name))) {
        const bool separates =
            character.size() == 1 && std::isalnum(static_cast<unsigned char>(character[0])) == 0;
        if (!separates)
            result += startsWord ? toUpper(character) : character;
        startsWord = separates;
    }
    return result;
}

} // namespace

std::string plural(const std::string& word) {
    if (word.size() > 1 && word.ends_with('y') && !contains(std::string_view("aeiou"), word[word.size() - 2]))
        return word.substr(0, word.size() - 1) + "ies";
    const bool hisses =
        word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh");
    return word + (hisses ? "es" : "s");
}

std::string conventionalId(std::string_view entity) {
    std::vector<std::string> characters = charactersOf(pascalCase(entity) + "Id");
    characters[0] = toLower(characters[0]);
    return '{' + join(characters, "") + '}';
}

std::string conventionalLinkName(std::string_view parent, std::string_view child) {
    return "get" + plural(pascalCase(child)) + "By" + pascalCase(parent);
}

std::string conventionalReadName(std::string_view entity) {
    return "get" + pascalCase(entity);
}

std::vector<std::string> patternNames(const Model& model) {
    std::vector<std::string> names = namesOf(model.links);
    for (const Pattern& pattern : model.patterns)
        addOnce(names, pattern.name);
    return names;
}

void requireNewName(std::string_view name, const std::vector<std::string>& taken, std::string_view what) {
    if (trimmed(name).empty())
        throw Error(fmt::format("Give the {} a name.", what));
    if (contains(taken, name))
        throw Error(fmt::format("Another {} is called {}.", what, name));
}

void followPattern(Model& model, const std::string& from, const std::string& to) {
    for (Pattern& pattern : model.patterns) {
        follow(pattern.name, from, to);
        follow(pattern.then, from, to);
    }
    for (Acceptance& acceptance : model.accepted)
        if (!acceptance.pattern.empty())
            follow(acceptance.pattern, from, to);
}

void followInTemplate(std::string& source, const std::string& from, const std::string& to) {
    // From the end, so that the earlier holes stay where they were found.
    std::vector<HoleSpan> holes = findHoles(source);
    std::ranges::reverse(holes);
    for (const HoleSpan& hole : holes)
        if (hole.name(source) == from)
            source.replace(hole.begin + 1, hole.nameEnd - hole.begin - 1, to);
}

void followInCondition(std::string& source, const std::string& from, const std::string& to,
                       Mentions mentions) {
    Condition before;
    try {
        before = parseCondition(source);
    } catch (const SyntaxError&) {
        return;
    }
    Condition after = before;
    forEachOperand(after, [&](Operand& operand) {
        if (operand.readsItem() && mentions != Mentions::Parameters) {
            follow(operand.path.attribute, from, to);
        } else if (!operand.readsItem() && operand.kind != Operand::Kind::Constant &&
                   mentions != Mentions::Attributes) {
            std::string text = operand.value.text();
            followInTemplate(text, from, to);
            operand.value = Value::string(text);
        }
    });
    if (after != before)
        source = toText(after);
}

} // namespace keyloom
