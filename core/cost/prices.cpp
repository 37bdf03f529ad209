#include "core/cost/prices.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

constexpr double highestPrice = 1e6;

void readField(Prices& prices, std::string_view name, ValueView value) {
    if (const PriceField* field = findNamed(priceFields(), name)) {
        prices.*field->price =
            priceFromText(value.is(Type::Number) || value.is(Type::String) ? value.text() : excerpt(value));
    } else if (name == "asOf" || name == "region") {
        if (!value.is(Type::String))
            throw Error(fmt::format("{} is not text. Put it in double quotes.", excerpt(value)));
        (name == "asOf" ? prices.asOf : prices.region) = value.text();
    } else {
        std::vector<std::string> known = namesOf(priceFields());
        known.insert(known.end(), {"asOf", "region"});
        const std::string hint = didYouMean(name, known);
        throw Error("There is no such price." +
                    (hint.empty() ? " The fields are " + listInWords(known) + "." : hint));
    }
}

Prices overlaid(Prices prices, std::string_view text) {
    const Value json = parseJson(text);
    if (!json.is(Type::Map))
        throw Error(R"(Prices are a JSON object, such as {"storageGbMonth": 0.25}.)");
    for (const Field& field : json.fields())
        at(std::string(field.name), [&] { readField(prices, field.name, field.value); });
    return prices;
}

} // namespace

const std::vector<PriceField>& priceFields() {
    static const std::vector<PriceField> fields{
        {"millionReadUnits", "A million read units, on demand", &Prices::millionReadUnits},
        {"millionWriteUnits", "A million write units, on demand", &Prices::millionWriteUnits},
        {"readCapacityHour", "A provisioned read unit for an hour", &Prices::readCapacityHour},
        {"writeCapacityHour", "A provisioned write unit for an hour", &Prices::writeCapacityHour},
        {"storageGbMonth", "A GB stored for a month", &Prices::storageGbMonth}};
    return fields;
}

double priceFromText(std::string_view text) {
    const auto number = Number::parse(trimmed(text));
    if (!number || number->isNegative() || !number->fault().empty() ||
        toDouble(number->text()) > highestPrice)
        throw Error(
            fmt::format("{} is not a price. Give dollars as a number from 0 to 1000000, such as 0.25.",
                        text.empty() ? "Nothing" : shortened(text)));
    return toDouble(number->text());
}

const Prices& Prices::bundled() {
    static const Prices prices = overlaid({}, readTextFile(":/data/prices.json"));
    return prices;
}

Prices Prices::fromJson(std::string_view text) {
    // The bundled date and region would be wrong for other prices.
    Prices start = bundled();
    start.asOf.clear();
    start.region.clear();
    return overlaid(std::move(start), text);
}

Prices Prices::fromFile(const std::string& path) {
    const std::string text = readTextFile(path);
    return at(displayName(path), [&] { return fromJson(text); });
}

std::string Prices::toJson() const {
    Value json = Value::map({{"asOf", ValueView::string(asOf)}, {"region", ValueView::string(region)}});
    for (const PriceField& field : priceFields())
        json.add(field.name, Value::real(this->*field.price));
    return toPrettyJson(json) + "\n";
}

std::string Prices::description() const {
    const std::string place = region.empty() ? "" : region + ' ';
    return fmt::format("{}{}prices{}", *this == bundled() ? "" : "your own ", place,
                       asOf.empty() ? "" : " of " + asOf);
}

} // namespace keyloom::cost
