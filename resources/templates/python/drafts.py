class NotFoundError(LookupError):
    """The record to change, or the parent to count it in, is not there. Nothing was written."""


class AlreadyExistsError(Exception):
    """Another record has that key, or that unique value. Nothing was written."""


class ConditionFailedError(Exception):
    """The pattern's condition does not hold, or the record differs from what was given. Nothing was written."""


class ConflictError(Exception):
    """Other writers kept changing the same items. Nothing was written, so it is safe to try again."""


@dataclass
class _ItemDraft:
    """All that one write does to one item, as DynamoDB takes each item only once."""

    entity: _EntitySpec
    key: DynamoItem
    #: The item to put, or an empty one to delete it. None for an update.
    item: DynamoItem | None = None
    #: New values by attribute, with an empty one to remove it.
    changes: DynamoItem = field(default_factory=dict)  # needs: update
    amounts: DynamoItem = field(default_factory=dict)  # needs: update
    #: Whether the item must be there, or must not.
    exists: bool | None = None
    #: It is passed over if it has gone.
    optional: bool = True  # needs: companions
    conditions: list[Callable[[_Placeholders], str]] = field(default_factory=list)
    #: The item as it was read, empty for none, and the attributes that must still be so.
    stored: DynamoItem | None = None  # needs: load
    watched: set[str] = field(default_factory=set)  # needs: load

    def __str__(self) -> str:
        return " / ".join(str(_text_of(value)) for value in self.key.values())


@dataclass
class _WriteUnit:
    """One attempt at a write."""

    db: _Database
    is_retry: bool
    drafts: dict[tuple[str | None, ...], _ItemDraft] = field(default_factory=dict)
    #: Staged after the caller's own changes, so that those can come in any order.
    deferred: list[Callable[[], object]] = field(default_factory=list)  # needs: companions
    #: What the transaction has no room for. Each is a write of its own.
    overflow: list[Callable[[_WriteUnit], None]] = field(default_factory=list)  # needs: updateCopies


def _draft_id(entity: _EntitySpec, key: DynamoItem) -> tuple[str | None, ...]:
    return (entity["table"]["name"], *(_text_of(key[name]) for name in _key_names(entity["table"])))


def _draft_of(unit: _WriteUnit, entity: _EntitySpec, key: DynamoItem) -> _ItemDraft:
    return unit.drafts.setdefault(_draft_id(entity, key), _ItemDraft(entity, key))


def _not_found(draft: _ItemDraft) -> Exception:
    return NotFoundError(f"There is no {draft.entity['name']} with the key {draft}.")


def _already_exists(draft: _ItemDraft) -> Exception:
    if "unique" in draft.entity:  # needs: unique
        return AlreadyExistsError(f"That {draft.entity['unique']} is taken.")
    return AlreadyExistsError(f"A record with the key {draft} already exists.")


def _condition_failed(draft: _ItemDraft) -> Exception:
    return ConditionFailedError(f"The condition does not hold for the {draft.entity['name']} {draft}.")


def _create(draft: _ItemDraft, item: DynamoItem) -> None:
    """Puts an item where there is none, or where this write deletes one."""
    if draft.item or (draft.item is None and draft.exists):
        raise _already_exists(draft)
    if draft.item is None:
        draft.exists = False
    draft.item = item


def _patched(item: DynamoItem, changes: DynamoItem) -> DynamoItem:
    return {name: value for name, value in (item | changes).items() if value}


def _load(unit: _WriteUnit, draft: _ItemDraft, names: list[str]) -> DynamoItem:
    """The item as the write has it so far. The write starts again if another changes one of `names` first."""
    if draft.item is not None:
        return draft.item
    if draft.stored is None:
        draft.stored = _fetch_item(unit.db, draft.entity["table"], draft.key, consistent=True)
    item = draft.stored
    if draft.exists is None:
        draft.exists = bool(item)
    if not item:
        return item
    draft.watched.update(names)
    if "type_attribute" in draft.entity["table"]:
        draft.watched.add(draft.entity["table"]["type_attribute"])
    for place in draft.entity.get("read_back", ()):  # needs: readBack
        if set(place["into"]) & set(names):
            draft.watched.add(place["source"])
    for name in list(draft.amounts):  # needs: adds
        draft.changes[name] = _sum(name, item.get(name, {}), draft.amounts.pop(name))
        draft.watched.add(name)
    item = _patched(item, draft.changes)  # needs: update
    return item


def _is_equal_to(name: str, value: AttributeValue, words: _Placeholders) -> str:
    return f"{words.name(name)} = {words.value(value)}" if value else f"attribute_not_exists({words.name(name)})"


def _condition_of(draft: _ItemDraft, words: _Placeholders) -> str:
    table = draft.entity["table"]
    tests = [condition(words) for condition in draft.conditions]
    if draft.exists is not None:
        function = "attribute_exists" if draft.exists else "attribute_not_exists"
        tests.append(f"{function}({words.name(table['partition_key'][0])})")
    if draft.exists and draft.entity.get("shares_keys") and "type_attribute" in table:  # needs: sharesKeys
        tests.append(_is_equal_to(table["type_attribute"], _type_of(draft.entity), words))
    for name, amount in draft.amounts.items():  # needs: boundedAdds
        # DynamoDB keeps the sum within its bounds, so that a busy number needs no read.
        rule: Mapping[str, object] = draft.entity["attributes"].get(name, _UNDECLARED)
        for bound, test in (("min", ">="), ("max", "<=")):
            if bound in rule and "N" in amount:
                limit = _sum(name, _encode(name, rule[bound]), {"N": str(Decimal(amount["N"]).copy_negate())})
                tests.append(f"{words.name(name)} {test} {words.value(limit)}")
    for name in sorted(draft.watched):  # needs: load
        tests.append(_is_equal_to(name, (draft.stored or {}).get(name, {}), words))
    return " AND ".join(tests)


def _update_expression(draft: _ItemDraft, words: _Placeholders) -> str:
    clauses = {
        "SET": [f"{words.name(name)} = {words.value(value)}" for name, value in draft.changes.items() if value],
        "REMOVE": [words.name(name) for name, value in draft.changes.items() if not value],
        "ADD": [f"{words.name(name)} {words.value(amount)}" for name, amount in draft.amounts.items()],
    }
    return " ".join(f"{verb} {', '.join(parts)}" for verb, parts in clauses.items() if parts)


def _action_for(db: _Database, draft: _ItemDraft) -> dict[str, Any]:
    words = _Placeholders()
    name, condition = db.table_names[draft.entity["table"]["name"]], _condition_of(draft, words)
    request = partial(words.request, TableName=name, ConditionExpression=condition)
    if draft.item is None:  # needs: update
        update = _update_expression(draft, words)
        return {"Update" if update else "ConditionCheck": request(Key=draft.key, UpdateExpression=update)}
    return {"Put": request(Item=draft.item)} if draft.item else {"Delete": request(Key=draft.key)}


def _send_actions(db: _Database, actions: list[dict[str, Any]]) -> None:
    if len(actions) > 100:  # needs: transaction
        raise ValidationError("The write", f"touches {len(actions)} items; a transaction holds 100")
    if len(actions) > 1 or any("ConditionCheck" in action for action in actions):  # needs: transaction update
        db.client.transact_write_items(TransactItems=actions)
        return
    for action in actions:
        ((verb, request),) = action.items()
        {"Put": db.client.put_item, "Update": db.client.update_item, "Delete": db.client.delete_item}[verb](**request)


def _explain_failure(db: _Database, draft: _ItemDraft) -> None:
    """Looks at an item whose condition failed. Raises the cause, unless another attempt may work."""
    item = _fetch_item(db, draft.entity["table"], draft.key, consistent=True)
    if draft.stored is not None:  # needs: load
        names = [*draft.key, *draft.watched]
        if not _equals({"M": _pick(item, names)}, {"M": _pick(draft.stored, names)}):
            return
    if draft.exists and not (item and _is_item_of(draft.entity, item)):
        if draft.optional:  # needs: companions
            return
        raise _not_found(draft)
    if draft.exists is False and item:
        raise _already_exists(draft)
    for name, amount in draft.amounts.items():  # needs: boundedAdds
        _admit(name, draft.entity["attributes"].get(name, _UNDECLARED), _sum(name, item.get(name, {}), amount))
    if draft.conditions:
        raise _condition_failed(draft)


def _commit(unit: _WriteUnit) -> bool:
    """False if another writer came between."""
    drafts = list(unit.drafts.values())
    try:
        _send_actions(unit.db, [_action_for(unit.db, draft) for draft in drafts])
        return True
    except unit.db.client.exceptions.ClientError as error:
        codes = [reason.get("Code") for reason in error.response.get("CancellationReasons", ())]
        codes = codes or [error.response["Error"]["Code"].removesuffix("Exception")]
        if "ConditionalCheckFailed" not in codes and "TransactionConflict" not in codes:
            raise
    if "ConditionalCheckFailed" in codes:
        _explain_failure(unit.db, drafts[codes.index("ConditionalCheckFailed")])
    return False


def _atomically(db: _Database, stage: Callable[[_WriteUnit], Any]) -> Any:
    """Stages changes and sends them as one request, starting again if another writer comes between."""
    for attempt in range(8):
        if attempt > 0:
            time.sleep(random.random() * 0.01 * 2**attempt)
        unit = _WriteUnit(db, is_retry=attempt > 0)
        result = stage(unit)
        for step in unit.deferred:  # needs: companions
            step()
        if _commit(unit):
            for rest in unit.overflow:  # needs: updateCopies
                _atomically(db, rest)
            return result
    raise ConflictError("Other writers kept changing the same items.")
