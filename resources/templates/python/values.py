class ValidationError(ValueError):
    """A record or a parameter breaks a rule of the model. Nothing was written."""

    def __init__(self, attribute: str, fault: str) -> None:
        super().__init__(f"{attribute} {fault}.")
        self.attribute = attribute


#: A value as DynamoDB's API has it, such as {"S": "text"}. An absent one is empty.
AttributeValue = dict[str, Any]

#: An item or a key as DynamoDB's API has it.
DynamoItem = dict[str, AttributeValue]

#: Wide enough that no sum of DynamoDB's numbers is rounded.
_EXACT = Context(prec=400)


def _is_present(value: AttributeValue | None) -> bool:
    return bool(value) and value != {"NULL": True}


def _text_of(value: AttributeValue) -> str | None:
    """A scalar as text, with binary in base64."""
    if "B" in value:
        return base64.b64encode(value["B"]).decode()
    if "BOOL" in value:
        return "true" if value["BOOL"] else "false"
    text: str | None = value.get("S", value.get("N"))
    return text


def _from_base64(text: str) -> AttributeValue:
    is_base64 = re.fullmatch(r"(?ai)(?:[A-Z0-9+/]{4})*(?:[A-Z0-9+/]{2}(?:==)?|[A-Z0-9+/]{3}=?)?", text)
    return {"B": base64.b64decode(text + "==")} if is_base64 else {"S": text}


def _normal_number(text: str) -> str | None:
    """The number as DynamoDB writes it, if DynamoDB can hold it."""
    match = re.fullmatch(r"(?ai)[+-]?(\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?", text)
    if not match:
        return None
    digits = match[1].replace(".", "").strip("0")
    try:
        if digits and (len(digits) > 38 or not -130 <= Decimal(text).adjusted() <= 125):
            return None
    except InvalidOperation:
        return None
    return format(Decimal(text).normalize(_EXACT), "f") if digits else "0"


def _encode_number(name: str, text: str) -> AttributeValue:
    number = _normal_number(text)
    if number is None:
        raise ValidationError(name, f"is {text}, not a number that DynamoDB can hold")
    return {"N": number}


def _members_of(value: AttributeValue) -> list[AttributeValue]:
    """The elements of a list, or the members of a set."""
    return [*value.get("L", ()), *({tag: member} for tag in "SNB" for member in value.get(tag + "S", ()))]


def _encode_set(name: str, members: list[AttributeValue]) -> AttributeValue:
    if not members:
        raise ValidationError(name, "is an empty set, which DynamoDB can't store")
    for tag in "SNB":
        if len({member[tag] for member in members if tag in member}) == len(members):
            return {tag + "S": [member[tag] for member in members]}
    raise ValidationError(name, "must hold different members of one type: strings, numbers or binary")


def _encode(name: str, value: object, depth: int = 0) -> AttributeValue:
    if value is None:
        return {"NULL": True}
    if isinstance(value, bool):
        return {"BOOL": value}
    if isinstance(value, str) and not re.search("[\ud800-\udfff]", value):
        return {"S": value}
    if isinstance(value, float) and abs(value) >= 2**53:
        raise ValidationError(name, f"is {value}, which may have lost digits. Pass an int or a Decimal")
    if isinstance(value, (int, float, Decimal)):
        return _encode_number(name, str(value))
    if isinstance(value, (bytes, bytearray)):
        return {"B": bytes(value)}
    if isinstance(value, (set, frozenset)):
        return _encode_set(name, [_encode(name, member) for member in value])
    if value and depth >= 31:
        raise ValidationError(name, "is nested deeper than DynamoDB's 32 levels")
    if isinstance(value, (list, tuple)):
        return {"L": [_encode(name, member, depth + 1) for member in value]}
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {"M": {key: _encode(name, member, depth + 1) for key, member in value.items()}}
    raise ValidationError(name, f"holds {value!r}, which DynamoDB can't store")


def _decode(value: AttributeValue) -> Any:
    ((tag, content),) = value.items()
    if tag == "N":
        text = _normal_number(content) or content
        return Decimal(text) if "." in text else int(text)
    if tag == "M":
        return {name: _decode(member) for name, member in content.items()}
    if tag == "L":
        return [_decode(member) for member in content]
    if tag in ("SS", "NS", "BS"):
        return {_decode(member) for member in _members_of(value)}
    return None if tag == "NULL" else content


def _compare(left: AttributeValue, right: AttributeValue) -> float:
    """DynamoDB's order, which for text is also Python's. NaN where there is none."""
    if left.keys() != right.keys() or not left.keys() & {"S", "N", "B"}:
        return nan
    ours, theirs = _decode(left), _decode(right)
    return 0 if ours == theirs else -1 if ours < theirs else 1


def _equals(left: AttributeValue, right: AttributeValue) -> bool:
    if not left or left.keys() != right.keys():
        return False
    if "M" in left:
        fields, others = left["M"], right["M"]
        return len(fields) == len(others) and all(_equals(fields[name], others.get(name, {})) for name in fields)
    if "L" in left:
        return len(left["L"]) == len(right["L"]) and all(map(_equals, left["L"], right["L"]))
    return bool(_decode(left) == _decode(right))


def _sum(name: str, value: AttributeValue, more: AttributeValue) -> AttributeValue:
    """What DynamoDB's ADD makes of a number or a set."""
    if not _is_present(value):
        return more
    if "N" in value and "N" in more:
        return _encode_number(name, str(_EXACT.add(Decimal(value["N"]), Decimal(more["N"]))))
    members = _members_of(value) or [{"NULL": True}]
    return _encode_set(name, members + [member for member in _members_of(more) if member not in members])


def _bytes_in(value: AttributeValue) -> int:
    """The bytes that DynamoDB counts for a value."""
    ((tag, content),) = value.items()
    if tag == "N":
        # Digits are stored in pairs, counted outward from the decimal point.
        whole, _, fraction = content.lstrip("-").partition(".")
        paired = "0" * (len(whole) % 2) + whole + fraction + "0" * (len(fraction) % 2)
        return len(re.sub("(00)+$", "", re.sub("^(00)+", "", paired))) // 2 + (2 if content[0] == "-" else 1)
    if tag in ("S", "B"):
        return len(content.encode() if tag == "S" else content)
    if tag == "M":
        return 3 + sum(1 + len(name.encode()) + _bytes_in(member) for name, member in content.items())
    if tag == "L":
        return 3 + sum(1 + _bytes_in(member) for member in content)
    return 1 if tag in ("BOOL", "NULL") else sum(map(_bytes_in, _members_of(value)))
