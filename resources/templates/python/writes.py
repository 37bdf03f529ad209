class _UpdatePlan(TypedDict, total=False):
    """What an update does beyond setting the values that it is given."""

    entity: Required[_EntitySpec]
    #: The keys and computed attributes that are made again.
    rebuilds: list[str]
    #: What those need that the caller does not supply, so that the item is read first.
    reads: list[str]
    #: The primary key is among them, so the item is deleted and put again.
    moves: bool
    companions: Callable[[], list[_Companion]]  # needs: companions


class _WriteSpec(_UpdatePlan, total=False):
    action: Required[Literal["put", "update", "delete"]]
    #: The attributes that find the record, and the other parameters.
    given: list[str]
    parameters: dict[str, _AttributeRule]
    #: Given attributes that the key does not confirm. DynamoDB checks the first; the second need a read.
    expects: list[str]  # needs: expects
    verifies: list[str]  # needs: verifies
    #: By parameter: the attribute that it replaces, or is added to.
    sets: dict[str, str]  # needs: update
    adds: dict[str, str]  # needs: adds
    condition: _ExpressionSpec  # needs: condition
    #: A delete of a record that is not there does nothing.
    if_exists: bool


def _stage_put(unit: _WriteUnit, entity: _EntitySpec, given: DynamoItem, replace: bool) -> _ItemDraft:
    values = _admit_record(entity, given)
    item = _build_item(entity, values)
    draft = _draft_of(unit, entity, _pick(item, _key_names(entity["table"])))
    before = None  # needs: upkeep keeps
    if replace and ("reads_first" in entity or "keeps" in entity):  # needs: readsFirst keeps
        old = _load(unit, draft, entity.get("reads_first", []) + entity.get("keeps", []))
        if old and not _is_item_of(entity, old):
            raise _already_exists(draft)
        before = _values_of(entity, old) if old else None  # needs: upkeep keeps
    if before and "keeps" in entity:  # needs: keeps
        values = _admit_record(entity, values | _pick(before, entity["keeps"]))
        item = _build_item(entity, values)
    if replace:
        draft.item = item
    else:
        _create(draft, item)
    draft.optional = False  # needs: companions
    for companion in entity["companions"]() if "companions" in entity else ():  # needs: upkeep
        companion(unit, before, values)
    return draft


def _stage_delete(unit: _WriteUnit, entity: _EntitySpec, known: DynamoItem, must_exist: bool) -> None:
    draft = _draft_of(unit, entity, _primary_key(entity, known))
    if "reads_first" in entity:  # needs: readsFirst
        item = _load(unit, draft, entity["reads_first"])
        if must_exist and not (item and _is_item_of(entity, item)):
            raise _not_found(draft)
        if item and not _is_item_of(entity, item):
            del unit.drafts[_draft_id(entity, draft.key)]
            return
        for companion in entity["companions"]() if item and "companions" in entity else ():  # needs: upkeep
            companion(unit, known | _values_of(entity, item), None)
    if must_exist and draft.item is None:
        draft.exists = True
    draft.optional = False  # needs: companions
    draft.item = {}


@dataclass(frozen=True)
class _Edit:
    """One update of one item."""

    key: DynamoItem
    #: Attributes of the record before the update.
    known: DynamoItem
    changes: DynamoItem = field(default_factory=dict)
    amounts: DynamoItem = field(default_factory=dict)
    #: A record that is not there is passed over.
    optional: bool = False


def _rebuild(plan: _UpdatePlan, before: DynamoItem, changes: DynamoItem) -> tuple[DynamoItem, DynamoItem]:
    """The record after the changes, and what to write for them and for all that is built from them."""
    entity, rebuilds = plan["entity"], plan.get("rebuilds", [])
    attributes, key_types = entity["attributes"], entity["table"]["keys"]
    after = _patched(before, changes)
    for name in rebuilds:  # needs: computed
        if "template" in attributes.get(name, _UNDECLARED):
            after.pop(name, None)
    _compute(attributes, after)  # needs: computed
    for name, rule in attributes.items():  # needs: presentWith
        if name in changes or rule.get("present_with") in changes:
            _check_pair(name, rule, after)
    keys = _build_keys(entity, after, (name for name in rebuilds if name in key_types))
    written = {}
    for name in [*changes, *rebuilds]:
        if _is_stored_as_it_is(entity, name):
            written[name] = after.get(name, {})
        elif name in key_types:
            written[name] = (keys if name in rebuilds else after).get(name, {})
    return after, written


def _stage_move(unit: _WriteUnit, draft: _ItemDraft, item: DynamoItem, changes: DynamoItem) -> bool:
    """Moves the whole item, if its primary key has changed. Takes that key out of the changes if it has not."""
    moved = _patched(item, changes)
    key = _pick(moved, _key_names(draft.entity["table"]))
    for name in key:
        changes.pop(name, None)
    if _equals({"M": key}, {"M": draft.key}):
        return False
    _load(unit, draft, [*item, *draft.entity["attributes"]])
    draft.item = {}
    _create(_draft_of(unit, draft.entity, key), moved)
    return True


def _stage_update(unit: _WriteUnit, plan: _UpdatePlan, edit: _Edit) -> None:
    entity = plan["entity"]
    draft = _draft_of(unit, entity, edit.key)
    before, changes, amounts = dict(edit.known), dict(edit.changes), dict(edit.amounts)
    draft.optional = draft.optional and edit.optional  # needs: companions
    item: DynamoItem = {}  # needs: load
    if "reads" in plan or draft.item is not None or draft.changes or (edit.optional and unit.is_retry):  # needs: load
        item = _load(unit, draft, plan.get("reads", []))
        if not item or not _is_item_of(entity, item):
            if not edit.optional:
                raise _not_found(draft)
            if draft.item is None and draft.optional:  # needs: companions
                del unit.drafts[_draft_id(entity, edit.key)]
            return
        before |= _values_of(entity, item)
    for name in plan.get("reads", ()):  # needs: reads
        is_optional = entity["attributes"].get(name, _UNDECLARED).get("optional")
        if not is_optional and name not in before and name not in amounts:
            raise ValidationError(name, f"is needed for this update, but the stored {entity['name']} lacks it")
    for name in edit.amounts:  # needs: adds
        if draft.item or name in draft.changes or plan.get("moves") or name in plan.get("reads", ()):
            total = _sum(name, draft.changes.get(name) or before.get(name, {}), amounts.pop(name))
            changes[name] = _admit(name, entity["attributes"].get(name, _UNDECLARED), total)
    after, changes = _rebuild(plan, before, changes)
    for companion in plan["companions"]() if "companions" in plan else ():  # needs: companions
        companion(unit, before, after)
    if draft.item is None:
        draft.exists = True
    if plan.get("moves") and _stage_move(unit, draft, item, changes):  # needs: moves
        return
    if draft.item:
        draft.item = _patched(draft.item, changes)
    draft.changes |= changes
    draft.amounts = {name: amount for name, amount in draft.amounts.items() if name not in changes}
    for name, amount in amounts.items():  # needs: adds
        draft.amounts[name] = _sum(name, draft.amounts.get(name, {}), amount)


def _admit_changes(spec: _WriteSpec, given: Mapping[str, object]) -> DynamoItem:
    """The new values. None removes an optional attribute, or stays if a default would take its place."""
    changes = {}
    for parameter, name in spec.get("sets", {}).items():
        rule, value = spec["entity"]["attributes"].get(name, _UNDECLARED), _argument_of(given, parameter)
        if "NULL" not in value or not (rule.get("optional") or rule["type"] == "any"):
            changes[name] = _admit(parameter, rule, value)
        else:
            changes[name] = {} if rule.get("optional") and not rule.keys() & {"default", "generate"} else value
    return changes


def _admit_amounts(spec: _WriteSpec, given: Mapping[str, object]) -> DynamoItem:
    rules = spec["entity"]["attributes"]
    return {
        name: _admit(parameter, {"type": rules.get(name, _UNDECLARED)["type"]}, _argument_of(given, parameter))
        for parameter, name in spec.get("adds", {}).items()
    }


def _verify(unit: _WriteUnit, draft: _ItemDraft, names: list[str], known: DynamoItem) -> None:
    item = _load(unit, draft, names)
    stored = _values_of(draft.entity, item)
    for name in names if item else ():
        rule = draft.entity["attributes"].get(name, _UNDECLARED)
        given, found = _comparable(rule, known.get(name, {})), _comparable(rule, stored.get(name, {}))
        if (_is_present(given) or _is_present(found)) and not _equals(given, found):
            raise _condition_failed(draft)


def _stage_write(unit: _WriteUnit, spec: _WriteSpec, given: Mapping[str, Any], replace: bool) -> Any:
    """Returns the record that a put stores."""
    entity = spec["entity"]
    rules = entity["attributes"] | spec.get("parameters", {})
    parameters = _admit_arguments(rules, [*spec.get("given", ()), *spec.get("parameters", ())], given)
    known = _pick(parameters, spec.get("given", ()))
    if spec["action"] == "put":
        # Where a condition has parameters, the record is one more.
        record = given["record"] if "parameters" in spec else given
        draft = _stage_put(unit, entity, _encode_record(entity, record), replace)
        known = _values_of(entity, draft.item or {})
    else:
        draft = _draft_of(unit, entity, _primary_key(entity, known))
    if "verifies" in spec:  # needs: verifies
        _verify(unit, draft, spec["verifies"], known)
    for name in spec.get("expects", ()):  # needs: expects
        draft.conditions.append(partial(_is_equal_to, name, known[name]))
    if spec["action"] == "delete":
        _stage_delete(unit, entity, known, must_exist=not spec.get("if_exists"))
    if spec["action"] == "update":  # needs: update
        edit = _Edit(draft.key, known, _admit_changes(spec, given))
        edit.amounts.update(_admit_amounts(spec, given))  # needs: adds
        _stage_update(unit, spec, edit)
    if "condition" in spec:  # needs: condition
        draft.conditions.append(lambda words: f"({words.expression(spec['condition'], rules, known | parameters)})")
    return _record_of(known) if spec["action"] == "put" else None


def _write(db: _Database, given: Mapping[str, object], spec: _WriteSpec, replace: bool = False) -> Any:
    return _atomically(db, lambda unit: _stage_write(unit, spec, given, replace))


def _transact(db: _Database, given: Mapping[str, Any], steps: dict[str, _WriteSpec], replace: bool = False) -> Any:
    """Each step takes the argument of its name, once for each element if that is a list."""

    def stage(unit: _WriteUnit) -> Any:
        stored = {}
        for name, spec in steps.items():
            is_one = isinstance(given[name], Mapping)
            arguments = [given[name]] if is_one else given[name]
            results = [_stage_write(unit, spec, each, replace or "condition" in spec) for each in arguments]
            if spec["action"] == "put":
                stored[name] = results[0] if is_one else results
        return stored or None

    return _atomically(db, stage)
