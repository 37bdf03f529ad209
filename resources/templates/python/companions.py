#: Stages what else must change when a record is created, changed or deleted.
_Companion = Callable[[_WriteUnit, DynamoItem | None, DynamoItem | None], None]


def _unique_marker(marker: _EntitySpec) -> _Companion:
    """A marker item holds each value of a unique attribute, so that no second record can take it."""

    def held_of(values: DynamoItem | None) -> DynamoItem:
        return _pick(values, marker["attributes"]) if values and _is_present(values.get(marker["unique"])) else {}

    def stage(unit: _WriteUnit, before: DynamoItem | None, after: DynamoItem | None) -> None:
        old, fresh = held_of(before), held_of(after)
        if _equals({"M": old}, {"M": fresh}):
            return
        if old:
            _draft_of(unit, marker, _primary_key(marker, old)).item = {}
        if fresh:
            key, item = _primary_key(marker, fresh), _build_item(marker, fresh)
            unit.deferred.append(lambda: _create(_draft_of(unit, marker, key), item))

    return stage


def _count_in(counter: str, by: list[str], plan: _UpdatePlan) -> _Companion:
    """Counts the record in the parent that the attributes in `by` name."""

    def edit_of(values: DynamoItem | None, amount: int) -> _Edit | None:
        if values is None or not all(_is_present(values.get(name)) for name in by):
            return None
        known, amounts = _pick(values, by), {counter: {"N": str(amount)}}
        return _Edit(_primary_key(plan["entity"], known), known, amounts=amounts, optional=amount < 0)

    def stage(unit: _WriteUnit, before: DynamoItem | None, after: DynamoItem | None) -> None:
        old, fresh = edit_of(before, -1), edit_of(after, 1)
        if not (old and fresh and old.key == fresh.key):
            unit.deferred.extend(partial(_stage_update, unit, plan, edit) for edit in (old, fresh) if edit)

    return stage


def _keep_copy(copy: _EntitySpec, copied: list[str], kept: list[str] | None = None) -> _Companion:
    """A copy that is put and deleted with its original. Its own attributes are `kept`."""

    def draft_for(unit: _WriteUnit, values: DynamoItem | None) -> _ItemDraft | None:
        return None if values is None else _draft_of(unit, copy, _primary_key(copy, _pick(values, copied)))

    def stage(unit: _WriteUnit, before: DynamoItem | None, after: DynamoItem | None) -> None:
        old, draft = draft_for(unit, before), draft_for(unit, after)
        own = _pick(_values_of(copy, _load(unit, old, kept)), kept) if old and draft and kept else {}
        if before is not None and old is not draft:
            _stage_delete(unit, copy, _pick(before, copied), must_exist=False)
        if after is not None and draft and not draft.item:
            _stage_put(unit, copy, own | _pick(after, copied), replace=True)

    return lambda unit, before, after: unit.deferred.append(lambda: stage(unit, before, after))


def _edit_of_copy(key: DynamoItem, known: DynamoItem, changed: list[str], after: DynamoItem | None) -> _Edit:
    return _Edit(key, known, {name: (after or {}).get(name, {}) for name in changed}, optional=True)


def _update_copy(changed: list[str], by: list[str], plan: _UpdatePlan) -> _Companion:
    """Passes changed attributes on to the one copy, whose key is built from those in `by`."""

    def stage(unit: _WriteUnit, before: DynamoItem | None, after: DynamoItem | None) -> None:
        known = _pick(before or {}, by)
        edit = _edit_of_copy(_primary_key(plan["entity"], known), known, changed, after)
        unit.deferred.append(lambda: _stage_update(unit, plan, edit))

    return stage


def _update_copies(changed: list[str], find: _ReadSpec, plan: _UpdatePlan) -> _Companion:
    """Passes changed attributes on to every copy that a query finds. Past 50 items, they follow one by one."""

    def place(unit: _WriteUnit, edit: _Edit) -> None:
        if len(unit.drafts) < 50:
            _stage_update(unit, plan, edit)
        else:
            unit.overflow.append(lambda later: _stage_update(later, plan, edit))

    def stage(unit: _WriteUnit, before: DynamoItem | None, after: DynamoItem | None) -> None:
        read = _bind_read(unit.db, find, before or {})
        for item in _ItemReader(read, None).items():
            edit = _edit_of_copy(_pick(item, _key_names(find["table"])), read.parameters, changed, after)
            unit.deferred.append(partial(place, unit, edit))

    return stage
