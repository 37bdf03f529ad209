_DELIMITER = "#"  # insert: delimiter

#: A doubled brace, or a hole such as {email|lower}.
_TEMPLATE_PART = re.compile(r"\{\{|\}\}|\{([^{}|]+)([^{}]*)\}")


def _holes_in(template: str) -> list[str]:
    return [name for name, _ in _TEMPLATE_PART.findall(template) if name]


def _bare_hole_in(template: str) -> str:
    """The attribute, if the template is one hole with no filter."""
    return template[1:-1] if re.fullmatch(r"\{[^{}|]+\}", template) else ""


def _timestamp_in_key(name: str, rule: _AttributeRule, value: AttributeValue) -> str:
    millis, nanos = _instant_of(rule, value) or (0, 1)
    has_millis = rule.get("format", "epochMillis") == "epochMillis"
    if nanos or (not has_millis and millis % 1000):
        raise _refusal(name, value, f"finer than the {'milliseconds' if has_millis else 'seconds'} that a key holds")
    if rule.get("format", "").startswith("epoch"):  # needs: format
        return str(millis if has_millis else millis // 1000)
    if "format" in rule:  # needs: format
        return _iso_timestamp(millis)[:19] + ("Z" if rule["format"] == "seconds" else "")
    return _iso_timestamp(millis)


def _padded(name: str, text: str, digits: int) -> str:
    if not re.fullmatch("[0-9]+", text) or len(text) > digits:
        raise ValidationError(name, f"is {text}, but must be a whole number from 0 to {'9' * digits}")
    return text.zfill(digits)


def _inverted(digits: str) -> str:
    return digits.translate(str.maketrans("0123456789", "9876543210"))


def _shard_of(text: str, shards: int) -> str:
    """32-bit FNV-1a."""
    bits = 2166136261
    for byte in text.encode():
        bits = (bits ^ byte) * 16777619 % 2**32
    return str(bits % shards)


_TIME_PARTS = {
    "year": r"\d{4}",
    "month": r"\d{4}-\d\d",
    "day": r"\d{4}-\d\d-\d\d",
    "hour": r"\d{4}-\d\d-\d\d[T ]\d\d",
}


def _apply_filter(name: str, text: str, spelling: str) -> str:
    kind, _, argument = spelling.partition(":")
    if kind == "pad":  # needs: pad
        return _padded(name, text, int(argument))
    if kind == "invert":  # needs: invert
        return _inverted(_padded(name, text, int(argument)))
    if kind == "shard":  # needs: shard
        return _shard_of(text, int(argument))
    if kind == "lower":  # needs: lower
        return _map_case(text, _LOWER_CASE)
    if kind == "upper":  # needs: upper
        return _map_case(text, _UPPER_CASE)
    if part := re.match(_TIME_PARTS[kind], text, re.ASCII):  # needs: year month day hour
        return part[0]
    raise ValidationError(name, f"is {text}, which has no {kind}")


def _hole_text(name: str, rule: _AttributeRule, value: AttributeValue, filters: list[str]) -> str:
    text = _text_of(value)
    if text is None:
        raise _refusal(name, value, "which can't go into a template")
    if rule["type"] == "uuid":  # needs: uuid
        text = text.lower()
    if rule["type"] == "timestamp":  # needs: timestamp
        is_cut = filters and filters[0] in ("year", "month", "day", "hour")
        text = str(_comparable(rule, value)["S"]) if is_cut else _timestamp_in_key(name, rule, value)
    for spelling in filters:  # needs: filters
        text = _apply_filter(name, text, spelling)
    return text


def _check_delimiter(name: str, value: AttributeValue, text: str) -> None:
    for character in _DELIMITER:
        if "S" in value and character in text:
            raise _refusal(name, value, f'which holds the delimiter "{character}"')


def _render(template: str, rules: _AttributeRules, values: DynamoItem, is_key: bool = False) -> str:
    """Fills a template. In a key, text that shares it with anything else may not hold the delimiter."""

    def fill(part: re.Match[str]) -> str:
        if not part[1]:
            return part[0][0]
        name, filters = part[1], part[2].split("|")[1:]
        rule, value = rules.get(name, _UNDECLARED), values.get(name, {})
        if not _is_present(value):
            raise ValidationError(name, "is required, but has no value")
        text = _hole_text(name, rule, value, filters)
        is_text = rule["type"] in ("string", "any") and set(filters) <= {"lower", "upper"}
        if is_key and is_text and not rule.get("free_text") and part[0] != template:
            _check_delimiter(name, value, text)
        return text

    return _TEMPLATE_PART.sub(fill, template)


def _render_bytes(template: str, rules: _AttributeRules, values: DynamoItem) -> bytes:
    """A binary key holds its binary attributes as they are, and all else as UTF-8."""
    _render(template, rules, values, is_key=True)  # For its refusals.
    return b"".join(
        values.get(_bare_hole_in(piece), {}).get("B") or _render(piece, rules, values).encode()
        for piece in re.findall(r"\{\{|\}\}|\{[^{}]+\}|[^{}]+", template)
    )


def _render_key(
    table: _TableSpec, key: str, template: str, rules: _AttributeRules, values: DynamoItem
) -> AttributeValue:
    if table["keys"][key] == "B":  # needs: binaryKey
        return {"B": _render_bytes(template, rules, values)}
    if table["keys"][key] == "N":  # needs: numberKey
        return _encode_number(key, _render(template, rules, values, is_key=True))
    return {"S": _render(template, rules, values, is_key=True)}


def _from_text(rule: _AttributeRule, text: str) -> AttributeValue:
    """What a computed text, or a piece of a key, stands for."""
    if rule["type"] in ("string", "any"):
        return {"S": text}
    word = text.strip()
    if rule["type"] == "binary":  # needs: binary
        return _from_base64(word)
    if rule["type"] == "boolean" and word.lower() in ("true", "false"):  # needs: boolean
        return {"BOOL": word.lower() == "true"}
    number = rule["type"] in ("integer", "number", "timestamp") and _normal_number(word)
    return {"N": number} if number else {"S": word}
