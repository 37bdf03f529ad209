#pragma once

#include "core/dynamo/condition.h"
#include "core/model/model.h"

// What an attribute's type and domain mean for a value.
namespace keyloom {

/// Absent for `any`.
Type storedType(AttributeType type);

/// Checks a record's value (not null, not absent) against the attribute. Returns why it is refused, in
/// words that follow the attribute's name, or else nothing. Sets `converted` only where the item holds
/// something other than `value`: a normalised number, decoded binary, a set.
std::string admitValue(const Attribute& attribute, ValueView value, Value& converted);

/// The form in which the attribute's values compare: instants for timestamps, lower case where case is
/// ignored. Other values come back as they are.
Value comparableForm(const Attribute& attribute, ValueView value);

/// What typed or pasted text means for the attribute. Text that doesn't fit stays a string, so that
/// nothing is lost and admitValue can say why. Empty text is absent.
Value valueFromText(const Attribute& attribute, std::string_view text);

/// A condition on records, in which attributes and the constants beside them take their comparable form.
class RecordCondition {
public:
    RecordCondition() = default;
    RecordCondition(Condition condition, const std::vector<Attribute>& attributes);

    bool isEmpty() const { return m_condition.isEmpty(); }
    bool holds(const AttributeLookup& record) const;

private:
    void normalise(Condition& condition, const std::vector<Attribute>& attributes);

    Condition m_condition;
    std::vector<Attribute> m_folded;
};

} // namespace keyloom
