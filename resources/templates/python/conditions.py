#: Gives a record's attribute in the form in which it compares.
_Lookup = Callable[[str], AttributeValue]


def _value_at(value: AttributeValue, *steps: str | int) -> AttributeValue:
    for step in steps:
        value = (value.get("M", {}) if isinstance(step, str) else dict(enumerate(value.get("L", ())))).get(step, {})
    return value


def _size_of(value: AttributeValue) -> AttributeValue:
    if "S" in value:
        # DynamoDB counts UTF-16 units.
        return {"N": str(len(value["S"].encode("utf-16-le")) // 2)}
    return {"N": str(len(content)) for tag, content in value.items() if tag not in ("N", "BOOL", "NULL")}


def _is_there(value: AttributeValue) -> bool:
    return bool(value)


def _has_type(value: AttributeValue, tag: AttributeValue) -> bool:
    return tag.get("S") in value


def _begins_with(whole: AttributeValue, part: AttributeValue) -> bool:
    return any(whole[tag].startswith(part[tag]) for tag in "SB" if tag in whole and tag in part)


def _contains(whole: AttributeValue, part: AttributeValue) -> bool:
    in_text = any(part[tag] in whole[tag] for tag in "SB" if tag in whole and tag in part)
    return in_text or any(_equals(member, part) for member in _members_of(whole))
