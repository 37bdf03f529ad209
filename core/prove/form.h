#pragma once

#include "core/model/model.h"
#include "core/model/template.h"
#include "core/prove/shape.h"

namespace keyloom::prove {

/// How equal values of an attribute may be spelled differently.
enum class Folding { None, Case, Time };
Folding foldingOf(const Attribute& attribute);

/// Where the attribute admits only a few values: a list that has them all, in comparable form.
std::vector<Value> listedValues(const Attribute& attribute);

/// One way to write an attribute's value, and what that keeps of the value's identity and order.
/// "The value" is always the comparable form.
struct Form {
    enum class Use {
        Compared, ///< The value itself.
        Stored,   ///< As the record spells it.
        Text,     ///< As a template writes it, through `filters`.
        Number    ///< That text, read as a number.
    };
    enum class Order { None, Rising, Falling };

    /// `attribute` must outlive this.
    Form(const Attribute& source, Use purpose, std::vector<Filter> applied = {});

    const Attribute* attribute;
    Use use;
    std::vector<Filter> filters;
    /// Absent for any type.
    Type type = Type::String;
    /// Where the type is String.
    Shape shape;

    /// Whenever it can be written, it is the value, byte for byte.
    bool isValue = false;
    /// Equal values are written the same.
    bool keepsEquality = true;
    /// Different values are written differently.
    bool keepsDifference = true;
    /// Among values of one width. Different values may still tie.
    Order order = Order::None;
    /// For a date or a timestamp, or the start of one: how many characters agree with the full ISO form.
    std::size_t timeWidth = 0;

    /// Whether both write any one value in the same way.
    bool isLike(const Form& other) const;
    /// For an admitted value. Absent if a filter refuses it.
    Value write(ValueView value) const;
};

/// By the bit of the relation between two values: the relations that their like forms can be in.
using RelationMap = std::array<Relations, relation::count>;
RelationMap relationMapOf(const Form& left, const Form& right);
/// The relations of the forms, given those of the values; and the reverse.
Relations formRelations(const RelationMap& map, Relations values);
Relations valueRelations(const RelationMap& map, Relations forms);

} // namespace keyloom::prove
