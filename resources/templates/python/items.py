class _KeySchema(TypedDict):
    partition_key: list[str]
    sort_key: NotRequired[list[str]]


class _TableSpec(_KeySchema):
    name: str
    #: The key attributes of the table and of its indexes.
    keys: dict[str, Literal["S", "N", "B"]]
    indexes: NotRequired[dict[str, _KeySchema]]
    type_attribute: NotRequired[str]


class _KeyCase(TypedDict):
    """The first case that holds is used. If none does, an index key is left out."""

    when: NotRequired[Callable[[_Lookup], bool]]
    template: str


class _ReadBack(TypedDict):
    """Where attributes that are not stored can be found: each in a group of the pattern."""

    source: str
    pattern: str
    into: list[str]
    #: The digits of those that count down.
    inverted: NotRequired[dict[str, int]]  # needs: inverted


class _EntitySpec(TypedDict, total=False):
    name: Required[str]
    table: Required[_TableSpec]
    #: The value of the type attribute, if not the name.
    type_value: str
    keys: Required[dict[str, str | list[_KeyCase]]]
    #: What the primary key is built from.
    found_by: Required[list[str]]
    attributes: Required[dict[str, _AttributeRule]]
    read_back: list[_ReadBack]  # needs: readBack
    #: Patterns that its keys match, to tell its items from others where the type attribute can't.
    key_shapes: dict[str, str]  # needs: keyShapes
    #: Other entities may have the same primary keys.
    shares_keys: bool  # needs: sharesKeys
    #: For a marker: the attribute that it keeps unique.
    unique: str  # needs: unique
    #: What a put or a delete must know of the record that was there.
    reads_first: list[str]  # needs: readsFirst keeps
    #: Counters, which keep their values when the record is replaced.
    keeps: list[str]  # needs: readsFirst keeps
    #: The other items that change with each put and delete.
    companions: Callable[[], list[_Companion]]  # needs: upkeep


def _key_names(schema: _KeySchema) -> list[str]:
    return schema["partition_key"] + schema.get("sort_key", [])


def _is_key_or_type(table: _TableSpec, name: str) -> bool:
    return name in table["keys"] or name == table.get("type_attribute")


def _type_of(entity: _EntitySpec) -> AttributeValue:
    return {"S": entity.get("type_value", entity["name"])}


def _pick(values: DynamoItem, names: Iterable[str]) -> DynamoItem:
    return {name: values[name] for name in names if name in values}


def _check_key_lengths(schema: _KeySchema, keys: DynamoItem) -> None:
    for names, limit in ((schema["partition_key"], 2048), (schema.get("sort_key", []), 1024)):
        size = 0
        for name, value in _pick(keys, names).items():
            length = len(value["N"]) if "N" in value else _bytes_in(value)
            size += length
            if length == 0:
                raise ValidationError(name, "would be empty, and a key can't be")
            if size > limit:
                raise ValidationError(name, f"would be {size} bytes long; DynamoDB allows {limit}")


def _compute(rules: _AttributeRules, values: DynamoItem, names: Iterable[str] | None = None) -> DynamoItem:
    """Adds the computed attributes that are absent and whose inputs are present."""
    for name in rules if names is None else names:
        rule = rules[name]
        if "template" not in rule or name in values:
            continue
        inputs = _holes_in(rule["template"])
        _compute(rules, values, inputs)
        if all(_is_present(values.get(hole)) for hole in inputs):
            source = rule["type"] != "string" and _bare_hole_in(rule["template"])
            value = values[source] if source else _from_text(rule, _render(rule["template"], rules, values))
            values[name] = _admit(name, rule, value)
    return values


def _build_keys(entity: _EntitySpec, values: DynamoItem, names: Iterable[str]) -> DynamoItem:
    """The named keys. An index key that the record has no case or no value for is left out."""
    table, attributes = entity["table"], entity["attributes"]

    def record(name: str) -> AttributeValue:
        return _comparable(attributes.get(name, _UNDECLARED), values.get(name, {}))

    keys = {}
    for name in names:
        cases = entity["keys"].get(name, [])
        if isinstance(cases, str):
            cases = [{"template": cases}]
        template = next((each["template"] for each in cases if "when" not in each or each["when"](record)), None)
        is_required = name in _key_names(table)
        if template is None:
            if is_required:
                raise ValidationError(name, "has no case that holds")
        elif is_required or all(_is_present(values.get(hole)) for hole in _holes_in(template)):
            keys[name] = _render_key(table, name, template, attributes, values)
    for schema in (table, *table.get("indexes", {}).values()):
        _check_key_lengths(schema, keys)
    return keys


def _primary_key(entity: _EntitySpec, values: DynamoItem) -> DynamoItem:
    values = _compute(entity["attributes"], dict(values))  # needs: computed
    names = _key_names(entity["table"])
    # A caller may know a key attribute itself.
    known = _pick(values, (name for name in names if name not in entity["attributes"]))
    return known | _build_keys(entity, values, (name for name in names if name not in known))


def _key_from(entity: _EntitySpec, given: Mapping[str, object]) -> DynamoItem:
    return _primary_key(entity, _admit_arguments(entity["attributes"], entity["found_by"], given))


def _check_pair(name: str, rule: _AttributeRule, values: DynamoItem) -> None:
    if "present_with" in rule and _is_present(values.get(name)) != _is_present(values.get(rule["present_with"])):
        raise ValidationError(name, f"must be present exactly when {rule['present_with']} is")


def _encode_record(entity: _EntitySpec, record: Mapping[str, object]) -> DynamoItem:
    """Computed attributes are left out, as they are made anew."""
    rules = entity["attributes"]
    return {name: _encode(name, value) for name, value in record.items() if "template" not in rules.get(name, ())}


def _admit_record(entity: _EntitySpec, given: DynamoItem) -> DynamoItem:
    """The record with its defaults, generated and computed values. Undeclared attributes pass through."""
    values = dict(given)
    if "" in values:
        raise ValidationError("An attribute", "has no name, which DynamoDB refuses")
    for name, rule in entity["attributes"].items():
        if "template" in rule:  # needs: computed
            values.pop(name, None)
            continue
        value = values.get(name, {})
        is_open = not value if rule.get("optional") else not _is_present(value)  # needs: default generate
        if is_open and "generate" in rule:  # needs: generate
            value = values[name] = _encode(name, rule["generate"]())
        if is_open and "default" in rule:  # needs: default
            value = values[name] = _encode(name, rule["default"])
        if _is_present(value) or not (rule.get("optional") or (rule["type"] == "any" and value)):
            values[name] = _admit(name, rule, value)
    _compute(entity["attributes"], values)  # needs: computed
    for name, rule in entity["attributes"].items():  # needs: presentWith
        _check_pair(name, rule, values)
    return values


def _is_stored_as_it_is(entity: _EntitySpec, name: str) -> bool:
    is_stored = entity["attributes"].get(name, _UNDECLARED).get("stored", True)
    return is_stored and not _is_key_or_type(entity["table"], name)


def _build_item(entity: _EntitySpec, values: DynamoItem) -> DynamoItem:
    table = entity["table"]
    item = _build_keys(entity, values, table["keys"])
    if "type_attribute" in table and table["type_attribute"] not in table["keys"]:
        item[table["type_attribute"]] = _type_of(entity)
    for name, value in values.items():
        rule = entity["attributes"].get(name)
        if _is_stored_as_it_is(entity, name):
            item[name] = value
        elif (not rule or rule.get("reserved")) and _is_present(value) and value != item.get(name, {"S": ""}):
            raise _refusal(name, value, "but the model gives it another value. Leave it out of the record")
    size = sum(len(name.encode()) + _bytes_in(value) for name, value in item.items())
    if size > 409_600:
        raise ValidationError("The item", f"would be {size} bytes; DynamoDB allows 409600")
    return item


def _item_from(entity: _EntitySpec, record: Mapping[str, object]) -> DynamoItem:
    return _build_item(entity, _admit_record(entity, _encode_record(entity, record)))


def _match_key(pattern: str, key: AttributeValue) -> re.Match[str] | None:
    text = _text_of(key)
    return None if text is None else re.fullmatch(pattern, text, re.DOTALL)


def _values_of(entity: _EntitySpec, item: DynamoItem) -> DynamoItem:
    """The record in an item: without its keys, and with the attributes that only the keys hold."""
    values = {}
    for name, value in item.items():
        rule = entity["attributes"].get(name)
        if rule.get("stored", True) if rule else not _is_key_or_type(entity["table"], name):
            values[name] = value
    for place in entity.get("read_back", ()):  # needs: readBack
        match = _match_key(place["pattern"], item.get(place["source"], {}))
        for name, text in zip(place["into"], match.groups() if match else ()):
            if name in place.get("inverted", {}):  # needs: inverted
                text = _inverted(text.zfill(place["inverted"][name]))
            values.setdefault(name, _from_text(entity["attributes"][name], text))
    for name, rule in entity["attributes"].items():  # needs: unstoredComputed
        if not rule.get("stored", True):
            _compute(entity["attributes"], values, [name])
    return values


def _record_of(values: DynamoItem) -> Any:
    return _decode({"M": values})


def _is_item_of(entity: _EntitySpec, item: DynamoItem) -> bool:
    if found := item.get(entity["table"].get("type_attribute", "")):
        return found == _type_of(entity)
    for name, pattern in entity.get("key_shapes", {}).items():  # needs: keyShapes
        if not _match_key(pattern, item.get(name, {})):
            return False
    return True
