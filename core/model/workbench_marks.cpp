#include "core/model/workbench_marks.h"

#include "core/dynamo/json.h"

#include <QCryptographicHash>

#include <ranges>

namespace keyloom::workbench {
namespace {

/// A fingerprint is three digests: of the key, of the other attributes' values, and of their names.
constexpr std::size_t digestLength = 8;
enum Part : unsigned { Key = 1, Values = 2, Names = 4 };

std::string digestOf(std::string_view bytes) {
    const QByteArray hash = QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Md5);
    return hash.toBase64().left(digestLength).toStdString();
}

std::string partsOf(std::string_view fingerprint, unsigned parts) {
    std::string chosen;
    for (std::size_t part = 0; part < 3 && fingerprint.size() == 3 * digestLength; ++part)
        if ((parts & (1U << part)) != 0)
            chosen += fingerprint.substr(part * digestLength, digestLength);
    return chosen;
}

} // namespace

std::string fingerprintOf(const Table& table, ValueView item) {
    std::string key = toJson(item[table.partitionKey.name]);
    if (table.sortKey)
        key += toJson(item[table.sortKey->name]);
    std::string values;
    std::string names;
    for (const Field& field : item.fields()) {
        if (field.name == table.partitionKey.name || (table.sortKey && field.name == table.sortKey->name))
            continue;
        values += toJson(field.value);
        names += toJson(ValueView::string(field.name));
    }
    return digestOf(key) + digestOf(values) + digestOf(names);
}

std::vector<Recognised> recogniseItems(const Table& table, const std::vector<ValueView>& fingerprintLists) {
    struct Place {
        std::string_view fingerprint;
        std::size_t list = 0;
        bool taken = false;
    };
    std::vector<Place> places;
    for (std::size_t list = 0; list < fingerprintLists.size(); ++list)
        for (const ValueView fingerprint : fingerprintLists[list].elements())
            places.push_back({fingerprint.bytes(), list});
    std::vector<Recognised> found(table.items.size());
    std::vector<std::string> fingerprints;
    for (std::size_t row = 0; row < found.size() && !places.empty(); ++row)
        fingerprints.push_back(fingerprintOf(table, table.items[row].toValue()));

    // The strongest likeness goes first, and each place takes one item.
    for (const unsigned parts : std::initializer_list<unsigned>{Key | Values, Key, Values | Names, Names}) {
        std::unordered_map<std::string, std::vector<Place*>> open;
        for (Place& place : std::views::reverse(places))
            if (!place.taken)
                open[partsOf(place.fingerprint, parts)].push_back(&place);
        for (std::size_t row = 0; row < fingerprints.size(); ++row) {
            const auto alike = found[row].list ? open.end() : open.find(partsOf(fingerprints[row], parts));
            if (alike == open.end() || alike->second.empty())
                continue;
            Place& place = *alike->second.back();
            alike->second.pop_back();
            place.taken = true;
            found[row] = {place.list, partsOf(place.fingerprint, Names) == partsOf(fingerprints[row], Names)};
        }
    }
    return found;
}

} // namespace keyloom::workbench
