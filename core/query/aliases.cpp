#include "core/query/aliases.h"

#include "core/dynamo/condition_words.h"
#include "core/dynamo/typed_json.h"
#include "core/support/text.h"

namespace keyloom {

std::string Aliases::name(const std::string& attribute) {
    std::vector<std::string> taken;
    for (const Field& each : m_names.fields()) {
        if (each.value.bytes() == attribute)
            return std::string(each.name);
        taken.emplace_back(each.name);
    }
    const bool isReadable = !attribute.empty() && attribute.size() <= 32 &&
                            std::ranges::all_of(attribute, words::isNameCharacter);
    std::string alias = unusedName('#' + (isReadable ? attribute : "name"), taken);
    m_names.add(alias, ValueView::string(attribute));
    return alias;
}

std::string Aliases::value(ValueView constant) {
    std::string alias = ":v" + std::to_string(m_values.count());
    m_values.add(alias, toTypedJson(constant));
    return alias;
}

Spelling Aliases::spelling() {
    return {[this](const std::string& attribute) { return name(attribute); },
            [this](const Operand& operand) { return value(operand.value); }};
}

void Aliases::addTo(Value& request) const {
    request.add("ExpressionAttributeNames", m_names).add("ExpressionAttributeValues", m_values);
}

} // namespace keyloom
