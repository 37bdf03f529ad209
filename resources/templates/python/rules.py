class _AttributeRule(TypedDict, total=False):
    type: Required[str]
    optional: bool
    #: Present exactly when this other attribute is.
    present_with: str  # needs: presentWith
    values: list[object]  # needs: values
    min: object  # needs: min
    max: object  # needs: max
    max_length: int  # needs: maxLength
    #: A timestamp's form in keys, if not 2026-03-31T09:15:00.000Z.
    format: Literal["seconds", "zoneless", "epochSeconds", "epochMillis"]  # needs: timestamp
    #: May hold the delimiter.
    free_text: bool
    ignore_case: bool  # needs: ignoreCase
    #: False if the item has it only inside other attributes.
    stored: bool
    #: Named like a key or the type attribute, so it must have that one's value.
    reserved: bool
    #: Computes it from other attributes.
    template: str  # needs: computed
    default: object  # needs: default
    generate: Callable[[], object]  # needs: generate


_AttributeRules = Mapping[str, _AttributeRule]

_UNDECLARED: _AttributeRule = {"type": "any", "optional": True}


def _map_case(text: str, runs: list[list[int]]) -> str:
    """Each run is a first and a last character, the step between them, and the distance to the other case."""

    def mapped(code: int) -> str:
        first, last, step, distance = runs[bisect_left(runs, code, key=lambda run: run[1]) % len(runs)]
        return chr(code + distance if code in range(first, last + 1, step) else code)

    return "".join(mapped(ord(character)) for character in text)


#: Unicode's simple mapping, fixed here so that keys stay the same under any version of Python.
_LOWER_CASE = [[65, 90, 1, 32]]  # insert: lowerCase

#: Unicode's simple mapping, fixed here so that keys stay the same under any version of Python.
_UPPER_CASE = [[97, 122, 1, -32]]  # insert: upperCase

#: The calendar repeats after 400 years, which is how year 0 is reached: Python has none.
_CYCLE_DAYS = 146_097


def _start_of_day(text: str) -> int | None:
    """Milliseconds since 1970, if the day is on the calendar."""
    if not re.fullmatch(r"(?a)\d{4}-\d\d-\d\d", text):
        return None
    cycles, year = divmod(int(text[:4]), 400)
    try:
        day = date(2000 + year, int(text[5:7]), int(text[8:]))
    except ValueError:
        return None
    return ((day - date(1970, 1, 1)).days + (cycles - 5) * _CYCLE_DAYS) * 86_400_000


def _iso_timestamp(millis: int) -> str:
    cycles, rest = divmod(millis, _CYCLE_DAYS * 86_400_000)
    moment = datetime(1970, 1, 1) + timedelta(milliseconds=rest)
    return f"{moment.year + cycles * 400:04}{moment.isoformat(timespec='milliseconds')[4:]}Z"


_ISO_TIMESTAMP = re.compile(
    r"(?ai)(.{10})[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?"
    r"(?:Z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?"
)


def _instant_of(rule: _AttributeRule, value: AttributeValue) -> tuple[int, int] | None:
    """Milliseconds since 1970, and the nanoseconds beyond them. With no zone, a time is in UTC."""
    millis, nanos = None, 0
    match = _ISO_TIMESTAMP.fullmatch(value.get("S", ""))
    if match and (start := _start_of_day(match[1])) is not None:
        _, hour, minute, second, fraction, sign, zone_hour, zone_minute = match.groups("0")
        zone = (-1 if sign == "-" else 1) * (int(zone_hour) * 60 + int(zone_minute))
        digits = fraction.ljust(9, "0")
        millis = start + ((int(hour) * 60 + int(minute) - zone) * 60 + int(second)) * 1000 + int(digits[:3])
        nanos = int(digits[3:9]) | bool(digits[9:].strip("0"))
    if rule.get("format", "").startswith("epoch") and "." not in value.get("N", "."):  # needs: format
        millis = int(value["N"]) * (1000 if rule["format"] == "epochSeconds" else 1)
    # Years 0 to 9999.
    return (millis, nanos) if millis is not None and -62_167_219_200_000 <= millis < 253_402_300_800_000 else None


def _comparable(rule: _AttributeRule, value: AttributeValue) -> AttributeValue:
    """The form in which values compare: an instant for a timestamp, lower case where case is ignored."""
    if rule["type"] == "timestamp" and (instant := _instant_of(rule, value)):  # needs: timestamp
        return {"S": _iso_timestamp(instant[0]) + (f"{instant[1]:06}" if instant[1] else "")}
    if rule["type"] == "uuid" and "S" in value:  # needs: uuid
        return {"S": value["S"].lower()}
    if rule.get("ignore_case") and "S" in value:  # needs: ignoreCase
        return {"S": _map_case(value["S"], _LOWER_CASE)}
    return value


def _check_type(rule: _AttributeRule, value: AttributeValue) -> tuple[object, str]:
    """Whether the value is of the rule's type, and that type in words."""
    text = value.get("S", "")  # needs: date uuid ulid ksuid
    match rule["type"]:
        case "string":
            return "S" in value, "a string"
        case "integer":  # needs: integer
            return "." not in value.get("N", "."), "a whole number"
        case "number":  # needs: number
            return "N" in value, "a number"
        case "boolean":  # needs: boolean
            return "BOOL" in value, "true or false"
        case "binary":  # needs: binary
            return "B" in value, "bytes"
        case "date":  # needs: date
            return _start_of_day(text) is not None, "a date such as 2026-03-31"
        case "timestamp":  # needs: timestamp
            return _instant_of(rule, value), "a timestamp such as 2026-03-31T09:15:00Z"
        case "uuid":  # needs: uuid
            return re.fullmatch(r"(?ai)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", text), "a UUID of 36 characters"
        case "ulid":  # needs: ulid
            return re.fullmatch("[0-7][0-9A-HJKMNP-TV-Z]{25}", text), "a ULID of 26 capitals and digits"
        case "ksuid":  # needs: ksuid
            fits = re.fullmatch("[0-9A-Za-z]{27}", text) and text <= "aWgEPTl1tmebfsQzFP4bxwgy80V"
            return fits, "a KSUID of 27 letters and digits"
        case "list":  # needs: list
            return "L" in value, "a list"
        case "map":  # needs: map
            return "M" in value, "a mapping"
        case "stringSet":  # needs: stringSet
            return "SS" in value, "a set of strings"
        case "numberSet":  # needs: numberSet
            return "NS" in value, "a set of numbers"
        case "binarySet":  # needs: binarySet
            return "BS" in value, "a set of bytes"
    return True, "any value"


def _length_of(value: AttributeValue) -> int:
    ((tag, content),) = value.items()
    return 0 if tag in ("N", "BOOL") else len(content)


def _refusal(name: str, value: AttributeValue, fault: str) -> ValidationError:
    shown = repr(value["S"]) if "S" in value else _text_of(value) or "a collection"
    return ValidationError(name, f"is {shown if len(shown) <= 60 else shown[:59] + '…'}, {fault}")


def _converted(name: str, kind: str, value: AttributeValue) -> AttributeValue:
    """Binary may come as base64 text, and a set as a list."""
    if kind == "binary" and "S" in value:
        return _from_base64(value["S"])
    if kind.endswith("Set") and "L" in value:
        return _encode_set(name, [_converted(name, kind[:-3], member) for member in value["L"]])
    return value


def _admit(name: str, rule: _AttributeRule, value: AttributeValue) -> AttributeValue:
    """The value as it is stored, if it is present and keeps the rule."""
    if not _is_present(value):
        raise ValidationError(name, "is required, but has no value")
    value = _converted(name, rule["type"], value)  # needs: binary stringSet numberSet binarySet
    fits, wanted = _check_type(rule, value)
    if not fits:
        raise _refusal(name, value, f"but must be {wanted}")
    form = _comparable(rule, value)  # needs: values min max
    if "values" in rule and not any(  # needs: values
        _equals(form, _comparable(rule, _encode(name, listed))) for listed in rule["values"]
    ):
        raise _refusal(name, value, f"but must be one of {', '.join(map(str, rule['values']))}")
    if "min" in rule and _compare(form, _comparable(rule, _encode(name, rule["min"]))) < 0:  # needs: min
        raise _refusal(name, value, f"below its minimum of {rule['min']}")
    if "max" in rule and _compare(form, _comparable(rule, _encode(name, rule["max"]))) > 0:  # needs: max
        raise _refusal(name, value, f"above its maximum of {rule['max']}")
    if "max_length" in rule and _length_of(value) > rule["max_length"]:  # needs: maxLength
        raise ValidationError(name, f"has length {_length_of(value)}, above its limit of {rule['max_length']}")
    return value


def _argument_of(given: Mapping[str, object], name: str) -> AttributeValue:
    return _encode(name, given[name]) if name in given else {}


def _admit_arguments(rules: _AttributeRules, names: list[str], given: Mapping[str, object]) -> DynamoItem:
    """The named arguments, each admitted by its rule. An optional one may be left out."""
    values = {}
    for name in names:
        rule, value = rules.get(name, {"type": "any"}), _argument_of(given, name)
        if _is_present(value) or not rule.get("optional"):
            values[name] = _admit(name, rule, value)
    return values


def _now_millis() -> int:
    return time.time_ns() // 1_000_000


def _now_seconds() -> int:
    return _now_millis() // 1000


def _now() -> str:
    return _iso_timestamp(_now_millis())


def _now_to_the_second() -> str:
    return _now()[:19] + "Z"


def _today() -> str:
    return _now()[:10]


def _sortable_id(moment: int, random_bits: int, alphabet: str, length: int) -> str:
    """The time, then random bits, as one number written in `alphabet`."""
    number, base = moment << random_bits | secrets.randbits(random_bits), len(alphabet)
    return "".join(alphabet[number // base**place % base] for place in reversed(range(length)))


def new_uuid() -> str:
    return str(uuid.uuid4())


def new_ulid() -> str:
    return _sortable_id(_now_millis(), 80, "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 26)


def new_ksuid() -> str:
    alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    return _sortable_id(_now_seconds() - 1_400_000_000, 128, alphabet, 27)


def _now_millis_text() -> str:
    return str(_now_millis())


def _now_seconds_text() -> str:
    return str(_now_seconds())
