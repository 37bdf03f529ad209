#pragma once

#include "core/model/records.h"

#include <optional>

// The model, as a plain value. docs/model.md says what each field means.
namespace keyloom {

constexpr int formatVersion = 1;

struct Annotated {
    std::string description;
    /// Fields that this version does not know, kept for the next save.
    Value unknown;
    bool operator==(const Annotated&) const = default;
};

/// An entry of a JSON object whose order matters.
template <class Content>
struct Named {
    std::string name;
    Content content;
    bool operator==(const Named&) const = default;
};

struct KeyAttribute : Annotated {
    std::string name;
    Type type = Type::String;
    bool operator==(const KeyAttribute&) const = default;
};

struct Projection {
    enum class Kind { All, KeysOnly, Include };
    Kind kind = Kind::All;
    std::vector<std::string> attributes;
    bool operator==(const Projection&) const = default;
};

struct Index : Annotated {
    std::string name;
    bool local = false;
    std::vector<KeyAttribute> partitionKey;
    std::vector<KeyAttribute> sortKey;
    Projection projection;
    /// As Model::workbench.
    Value workbench;
    bool operator==(const Index&) const = default;
};

enum class Billing { OnDemand, Provisioned };

struct Table : Annotated {
    std::string name;
    KeyAttribute partitionKey{.name = "PK"};
    std::optional<KeyAttribute> sortKey;
    std::vector<Index> indexes;
    /// Empty for none.
    std::string typeAttribute = "Type";
    std::string ttlAttribute;
    Billing billing = Billing::OnDemand;
    /// Literal items. Each field holds DynamoDB JSON, exactly as it was given.
    RecordSet items;
    /// As Model::workbench.
    Value workbench;
    bool operator==(const Table&) const = default;
};

enum class AttributeType {
    String,
    Integer,
    Number,
    Boolean,
    Binary,
    Date,
    Timestamp,
    Uuid,
    Ulid,
    Ksuid,
    List,
    Map,
    StringSet,
    NumberSet,
    BinarySet,
    Any
};
enum class TimeFormat { Millis, Seconds, Zoneless, EpochSeconds, EpochMillis };
enum class Generator { None, Now, NowSeconds, NowMillis, Uuid, Ulid, Ksuid };

struct Attribute : Annotated {
    std::string name;
    AttributeType type = AttributeType::String;
    bool optional = false;
    std::string presentWith;
    std::vector<Value> values;
    Value min;
    Value max;
    std::optional<std::int64_t> maxLength;
    std::optional<double> distinct;
    std::optional<double> hottestShare;
    TimeFormat format = TimeFormat::Millis;
    bool freeText = false;
    bool ignoreCase = false;
    bool stored = true;
    /// The template that computes it.
    std::string computed;
    Value defaultValue;
    Generator generate = Generator::None;
    bool isMutable = false;
    bool unique = false;
    bool operator==(const Attribute&) const = default;
};

struct PinCase : Annotated {
    /// Empty for always.
    std::string when;
    std::string text;
    bool operator==(const PinCase&) const = default;
};
using Pin = Named<std::vector<PinCase>>;

struct Entity : Annotated {
    std::string name;
    /// Empty for the first.
    std::string table;
    std::string id;
    std::optional<std::string> prefix;
    std::string typeValue;
    std::vector<Attribute> attributes;
    std::vector<Pin> keys;
    std::string keyNamespace;
    /// By index name.
    std::vector<Named<std::string>> when;
    std::string copyOf;
    std::optional<std::vector<std::string>> copies;
    std::optional<double> count;
    std::optional<double> itemBytes;
    RecordSet samples;
    bool operator==(const Entity&) const = default;
};

enum class Layout { Nested, Flat, Own };

struct Link : Annotated {
    std::string name;
    std::string parent;
    std::string child;
    /// Empty for the table itself.
    std::string index;
    Layout layout = Layout::Nested;
    std::optional<double> fanOut;
    std::string counter;
    std::optional<std::string> prefix;
    std::string id;
    std::string header;
    bool operator==(const Link&) const = default;
};

enum class Range { None, Between, From, After, To, Before, Prefix };

struct Pattern : Annotated {
    std::string name;
    std::vector<std::string> returns;
    /// Absent differs from empty where the pattern refines a link.
    std::optional<std::vector<std::string>> given;
    std::string where;
    std::string orderBy;
    bool descending = false;
    Range range = Range::None;
    std::string with;
    std::string then;
    std::vector<std::string> select;
    std::optional<std::int64_t> limit;
    bool consistent = false;
    bool scan = false;

    std::string index;
    std::string keyCondition;
    std::string filter;
    Value example;

    std::string put;
    std::string update;
    std::string remove;
    std::vector<std::string> sets;
    std::vector<std::string> adds;
    std::string condition;
    std::optional<double> times;
    std::string transaction;

    std::optional<double> perMonth;
    std::optional<double> peakPerSecond;
    std::optional<double> results;

    /// The entity that a write changes; empty for a read.
    const std::string& written() const { return !put.empty() ? put : !update.empty() ? update : remove; }
    bool isWrite() const { return !written().empty(); }
    bool operator==(const Pattern&) const = default;
};

struct KeyStyle : Annotated {
    std::string delimiter = "#";
    bool prefixes = true;
    bool operator==(const KeyStyle&) const = default;
};

/// A finding that the designer has chosen to live with. A name that is left out matches any.
struct Acceptance : Annotated {
    std::string rule;
    std::string pattern;
    std::vector<std::string> entities;
    std::string table;
    std::string index;
    /// An attribute or a key attribute.
    std::string attribute;
    std::string reason;
    bool operator==(const Acceptance&) const = default;
};

Table defaultTable();

struct Model : Annotated {
    std::string name;
    KeyStyle keyStyle;
    /// Never empty.
    std::vector<Table> tables{defaultTable()};
    std::vector<Entity> entities;
    std::vector<Link> links;
    std::vector<Pattern> patterns;
    std::vector<Acceptance> accepted;
    /// Samples under a name that no entity has.
    std::vector<Named<RecordSet>> straySamples;
    /// What an imported NoSQL Workbench file held that has no field here, kept for the export.
    Value workbench;
    bool operator==(const Model&) const = default;
};

/// The table's name, whether or not the entity gives it.
const std::string& tableNameOf(const Model& model, const Entity& entity);
/// Each attribute once: the table's keys, then each index's.
std::vector<KeyAttribute> keyAttributesOf(const Table& table);

} // namespace keyloom
