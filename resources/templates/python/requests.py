@dataclass(frozen=True)
class _Database:
    client: Any
    table_names: dict[str, str]


def _connect(client: Any, tables: list[_TableSpec], table_names: Mapping[str, object] | None) -> _Database:
    names = {table["name"]: table["name"] for table in tables}
    for name, deployed in (table_names or {}).items():
        if name not in names:
            raise ValidationError(name, "is not a table of the model")
        names[name] = str(deployed)
    return _Database(client, names)


class _ExpressionSpec(TypedDict):
    """A filter or a condition. A value is a template, a parameter with its own type, or a constant."""

    text: str
    names: NotRequired[dict[str, str]]
    values: NotRequired[dict[str, str | dict[str, Any]]]


class _Placeholders:
    """Collects the names and values of one request, so that none is ever part of an expression's text."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._values: DynamoItem = {}

    def name(self, name: str) -> str:
        placeholder = f"#n{len(self._names)}"
        self._names[placeholder] = name
        return placeholder

    def value(self, value: AttributeValue) -> str:
        placeholder = f":v{len(self._values)}"
        self._values[placeholder] = value
        return placeholder

    def expression(  # needs: filter condition
        self, spec: _ExpressionSpec, rules: _AttributeRules, parameters: DynamoItem
    ) -> str:
        def fill(word: re.Match[str]) -> str:
            if word[0].startswith("#"):
                return self.name(spec["names"][word[0]])
            value = spec["values"][word[0]]
            if isinstance(value, str):
                return self.value({"S": _render(value, rules, parameters)})
            return self.value(parameters.get(value["parameter"], {"NULL": True}) if "parameter" in value else value)

        return re.sub(r"[#:]\w+", fill, spec["text"])

    def request(self, **fields: object) -> dict[str, Any]:
        """The fields, with all that was collected. DynamoDB refuses empty ones."""
        fields.update(ExpressionAttributeNames=self._names, ExpressionAttributeValues=self._values)
        return {name: value for name, value in fields.items() if value not in (None, "", {})}


def _fetch_item(db: _Database, table: _TableSpec, key: DynamoItem, consistent: bool) -> DynamoItem:
    """Empty if there is none."""
    response = db.client.get_item(TableName=db.table_names[table["name"]], Key=key, ConsistentRead=consistent)
    return dict(response.get("Item", {}))


def _get_record(db: _Database, entity: _EntitySpec, given: Mapping[str, object], consistent: bool) -> Any:
    item = _fetch_item(db, entity["table"], _key_from(entity, given), consistent)
    return _record_of(_values_of(entity, item)) if item and _is_item_of(entity, item) else None
