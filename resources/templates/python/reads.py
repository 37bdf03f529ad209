class _ReadSpec(TypedDict, total=False):
    table: Required[_TableSpec]
    index: str
    returns: Required[list[_EntitySpec]]
    #: Comes in the same request, outside the limit.
    parent: _EntitySpec  # needs: parent
    #: The parameters that are attributes of the first entity, and the others.
    given: list[str]
    parameters: dict[str, _AttributeRule]
    #: Parameters that may not hold the delimiter, although they share no key of this request.
    delimiter_free: list[str]  # needs: delimiterFree
    #: The parameter `from` may not come after `to`.
    range: bool  # needs: range
    #: Each a key attribute, how it is tested, and the templates of the values. Absent for a Scan.
    key: list[list[str]]
    #: Holes that take each number below theirs, with a request for each.
    shards: dict[str, int]  # needs: shards
    filter: _ExpressionSpec  # needs: filter
    #: The attributes to fetch, and those of them to return.
    projection: list[str]  # needs: select
    select: list[str]  # needs: select
    descending: bool
    limit: int
    consistent: bool
    #: Runs for each result, with its attributes as parameters.
    follow: Callable[[], _ReadSpec]  # needs: follow
    #: One GetItem answers it.
    single: bool


@dataclass(frozen=True)
class _BoundRead:
    """A read with its parameters. `caller` has those that the first read of a chain was given."""

    db: _Database
    spec: _ReadSpec
    rules: _AttributeRules
    parameters: DynamoItem
    caller: DynamoItem


def _parameter_names(spec: _ReadSpec) -> list[str]:
    return [*spec.get("given", ()), *spec.get("parameters", ())]


def _encode_arguments(given: Mapping[str, object]) -> DynamoItem:
    return {name: _encode(name, value) for name, value in given.items()}


def _bind_read(db: _Database, spec: _ReadSpec, given: DynamoItem, caller: DynamoItem | None = None) -> _BoundRead:
    rules = (spec["returns"][0]["attributes"] if spec["returns"] else {}) | spec.get("parameters", {})
    parameters = {name: _admit(name, rules[name], given.get(name, {})) for name in _parameter_names(spec)}
    for name in spec.get("delimiter_free", ()):  # needs: delimiterFree
        _check_delimiter(name, parameters[name], parameters[name].get("S", ""))
    if spec.get("range"):  # needs: range
        low, high = (_comparable(rules[name], parameters[name]) for name in ("from", "to"))
        if _compare(low, high) > 0:
            raise ValidationError("from", "is after to. Swap them")
    return _BoundRead(db, spec, rules, parameters, parameters if caller is None else caller)


def _schema_of(spec: _ReadSpec) -> _KeySchema:
    return spec["table"]["indexes"][spec["index"]] if "index" in spec else spec["table"]


def _bound_key_tests(read: _BoundRead, parameters: DynamoItem) -> Iterator[tuple[str, str, list[AttributeValue]]]:
    for key, test, *templates in read.spec.get("key", ()):
        values = [_render_key(read.spec["table"], key, template, read.rules, parameters) for template in templates]
        # Every key begins with the empty prefix, but DynamoDB won't be asked about it.
        if test == "begins_with" and not _text_of(values[0]):
            continue
        for value in values:
            _check_key_lengths(_schema_of(read.spec), {key: value})
        yield key, test, values


def _entity_of(spec: _ReadSpec, item: DynamoItem) -> _EntitySpec | None:
    if "parent" in spec and _is_item_of(spec["parent"], item):  # needs: parent
        return spec["parent"]
    return next((entity for entity in spec["returns"] if _is_item_of(entity, item)), next(iter(spec["returns"]), None))


def _result_of(read: _BoundRead, item: DynamoItem) -> Any:
    entity = _entity_of(read.spec, item)
    name, values = (entity["name"], _values_of(entity, item)) if entity else ("", item)
    record = _record_of(values)
    if "select" in read.spec:  # needs: select
        record = _record_of(_pick(values, read.spec["select"]))
    if "follow" in read.spec:  # needs: follow
        return {"entity": name, "record": record, "related": _follow(read, read.spec["follow"](), values)}
    if "parent" in read.spec:  # needs: parent
        return {"entity": name, "record": record}
    return {"entity": name, "record": record} if len(read.spec["returns"]) > 1 else record


def _follow(first: _BoundRead, spec: _ReadSpec, values: DynamoItem) -> Any:
    """A result that lacks one of the next pattern's parameters has nothing related."""
    present = {name: value for name, value in values.items() if _is_present(value)}
    given = first.caller | _pick(first.parameters, first.spec.get("given", ())) | present
    if not all(name in given for name in _parameter_names(spec)):
        return None if spec.get("single") else []
    read = _bind_read(first.db, spec, given, first.caller)
    if not spec.get("single"):  # needs: query
        return Results[Any](read, spec.get("limit")).all()
    return _read_one(read)


def _read_one(read: _BoundRead) -> Any:
    key = {name: values[0] for name, _, values in _bound_key_tests(read, read.parameters)}
    item = _fetch_item(read.db, read.spec["table"], key, read.spec.get("consistent", False))
    return _result_of(read, item) if item else None


def _get_one(db: _Database, parameters: Mapping[str, object], spec: _ReadSpec) -> Any:
    return _read_one(_bind_read(db, spec, _encode_arguments(parameters)))


def _query(db: _Database, parameters: Mapping[str, object], spec: _ReadSpec) -> Results[Any]:
    return Results(_bind_read(db, spec, _encode_arguments(parameters)), spec.get("limit"))


def _request_for(read: _BoundRead, parameters: DynamoItem) -> dict[str, Any]:
    spec, words, tests = read.spec, _Placeholders(), []
    for key, test, values in _bound_key_tests(read, parameters):
        name, operands = words.name(key), " AND ".join(map(words.value, values))
        is_call = test == "begins_with"
        tests.append(f"begins_with({name}, {operands})" if is_call else f"{name} {test.upper()} {operands}")
    return words.request(
        TableName=read.db.table_names[spec["table"]["name"]],
        IndexName=spec.get("index"),
        KeyConditionExpression=" AND ".join(tests),
        FilterExpression=(  # needs: filter
            words.expression(spec["filter"], read.rules, parameters) if "filter" in spec else None
        ),
        ProjectionExpression=", ".join(map(words.name, spec.get("projection", ()))),  # needs: select
        ScanIndexForward=False if spec.get("descending") else None,
        ConsistentRead=spec.get("consistent"),
    )


@dataclass
class _ItemStream:
    """The items of one request, read a page at a time."""

    request: dict[str, Any]
    #: Read, but not yet taken. They follow `position`.
    waiting: deque[DynamoItem] = field(default_factory=deque)
    position: DynamoItem = field(default_factory=dict)
    #: Where the next request starts; None after the last.
    start: DynamoItem | None = field(default_factory=dict)

    def refill(self, db: _Database, most: int | None) -> None:
        while not self.waiting and self.start is not None:
            send = db.client.query if "KeyConditionExpression" in self.request else db.client.scan
            paging = {"ExclusiveStartKey": self.start, "Limit": most and min(most, 2**31 - 1)}
            page = send(**self.request, **{name: value for name, value in paging.items() if value})
            self.waiting.extend(page["Items"])
            self.position, self.start = self.start, page.get("LastEvaluatedKey")


def _streams_of(read: _BoundRead) -> list[_ItemStream]:
    choices = [read.parameters]
    for name, count in read.spec.get("shards", {}).items():  # needs: shards
        choices = [choice | {name: {"N": str(shard)}} for shard in range(count) for choice in choices]
    return [_ItemStream(_request_for(read, parameters)) for parameters in choices]


class _ItemReader:
    """Takes a read's items in order, up to a limit."""

    def __init__(self, read: _BoundRead, limit: int | None) -> None:
        self._read, self._limit, self._taken = read, limit, 0
        self._streams = _streams_of(read)
        self._key_names = list(dict.fromkeys(_key_names(_schema_of(read.spec)) + _key_names(read.spec["table"])))

    def _is_full(self) -> bool:
        return self._limit is not None and self._taken >= self._limit

    def items(self, per_request: int | None = None) -> Iterator[DynamoItem]:
        db, spec = self._read.db, self._read.spec
        most = per_request
        if self._limit is not None:
            most = self._limit - self._taken
            most += "parent" in spec  # needs: parent
            most = min(most, per_request or most)
        if len(self._streams) > 1 and not self._is_full():  # needs: shards
            with ThreadPoolExecutor(max_workers=10) as pool:
                list(pool.map(lambda stream: stream.refill(db, most), self._streams))
        while not self._is_full():
            for stream in self._streams:
                stream.refill(db, most)
            ready = [stream for stream in self._streams if stream.waiting]
            if not ready:
                return
            stream = ready[0]
            if len(ready) > 1:  # needs: shards
                names, first = _schema_of(spec).get("sort_key", []), max if spec.get("descending") else min
                stream = first(ready, key=lambda each: [_decode(each.waiting[0][name]) for name in names])
            item = stream.position = stream.waiting.popleft()
            self._taken += 1
            self._taken -= "parent" in spec and _is_item_of(spec["parent"], item)  # needs: parent
            yield item

    def cursor(self) -> str | None:
        """For each request: the key to go on after, no key to start again, or None if it is finished."""
        starts = [stream.position if stream.waiting else stream.start for stream in self._streams]
        if self._is_full() or all(start is None for start in starts):
            return None
        keys = [start and [_text_of(start[name]) for name in self._key_names] for start in starts]
        text = json.dumps([self._taken, *([] if key == {} else key for key in keys)], separators=(",", ":"))
        return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    def resume(self, cursor: str) -> None:
        try:
            self._taken, *keys = json.loads(base64.urlsafe_b64decode(cursor + "=="))
            if type(self._taken) is not int or self._taken < 0:
                raise ValueError(self._taken)
            for stream, texts in zip(self._streams, keys, strict=True):
                stream.start = None if texts is None else self._start_key(texts)
        except (ValueError, TypeError, RecursionError):
            raise ValidationError("The cursor", "is not one that this read gave") from None

    def _start_key(self, texts: list[object]) -> DynamoItem:
        key = {}
        for name, text in zip(self._key_names, texts, strict=bool(texts)):
            if not isinstance(text, str):
                raise TypeError(text)
            tag: str = self._read.spec["table"]["keys"][name]
            key[name] = _from_base64(text) if tag == "B" else {tag: text}
        return key


@dataclass(frozen=True)
class ResultPage(Generic[_Found]):
    items: list[_Found]
    #: Gives the next page, which may turn out empty. None after the last.
    cursor: str | None


class Results(Generic[_Found]):
    """What a pattern finds. Nothing is read until you iterate, or call `all` or `page`."""

    def __init__(self, read: _BoundRead, limit: int | None) -> None:
        self._read, self._limit = read, limit

    def with_limit(self, limit: int | None) -> Results[_Found]:
        """The same read with another limit than the model's, or with none."""
        return Results(self._read, limit)

    def __iter__(self) -> Iterator[_Found]:
        return (_result_of(self._read, item) for item in _ItemReader(self._read, self._limit).items())

    def all(self) -> list[_Found]:
        return list(self)

    def page(self, *, size: int = 100, cursor: str | None = None) -> ResultPage[_Found]:
        """Up to `size` results, from the start or from an earlier page's cursor."""
        if size < 1:
            raise ValidationError("size", "must be a whole number from 1")
        reader = _ItemReader(self._read, self._limit)
        if cursor is not None:
            reader.resume(cursor)
        return ResultPage([_result_of(self._read, item) for item in islice(reader.items(size), size)], reader.cursor())
