/** Stages what else must change when a record is created, changed or deleted. */
type Companion = (unit: WriteUnit, before: Values | undefined, after: Values | undefined) => Promise<void>;

/** A marker item holds each value of a unique attribute, so that no second record can take it. */
function uniqueMarker(marker: EntitySpec): Companion {
  const heldOf = (values: Values | undefined) =>
    values && isPresent(values.get(marker.unique ?? "")) ? pick(values, Object.keys(marker.attributes)) : undefined;
  return async (unit, before, after) => {
    const [old, fresh] = [heldOf(before), heldOf(after)];
    if (old && fresh && equals({ M: Object.fromEntries(old) }, { M: Object.fromEntries(fresh) })) return;
    if (old) draftOf(unit, marker, primaryKey(marker, old)).item = null;
    if (!fresh) return;
    const item = buildItem(marker, fresh);
    unit.deferred.push(() => create(draftOf(unit, marker, keyIn(marker.table, item)), item));
  };
}

/** Counts the record in the parent that the attributes in `by` name. */
function countIn(counter: string, by: string[], plan: UpdatePlan): Companion {
  const parentOf = (values: Values | undefined) => {
    if (!values || !by.every((name) => isPresent(values.get(name)))) return undefined;
    return { key: primaryKey(plan.entity, pick(values, by)), known: pick(values, by), set: new Map() };
  };
  return async (unit, before, after) => {
    const [old, fresh] = [parentOf(before), parentOf(after)];
    if (old && fresh && equals({ M: old.key }, { M: fresh.key })) return;
    const amount = (N: string): Values => new Map([[counter, { N }]]);
    if (old) unit.deferred.push(() => stageUpdate(unit, plan, { ...old, add: amount("-1"), optional: true }));
    if (fresh) unit.deferred.push(() => stageUpdate(unit, plan, { ...fresh, add: amount("1") }));
  };
}

/** A copy that is put and deleted with its original. Its own attributes are `kept`. */
function keepCopy(copy: EntitySpec, copied: string[], kept: string[] = []): Companion {
  const keyOf = (values: Values) => primaryKey(copy, pick(values, copied));
  return async (unit, before, after) => {
    unit.deferred.push(async () => {
      const old = before && draftOf(unit, copy, keyOf(before));
      const item = old && after && kept.length > 0 ? await load(unit, old, kept) : undefined;
      const draft = after && draftOf(unit, copy, keyOf(after));
      if (before && old !== draft) await stageDelete(unit, copy, pick(before, copied), false);
      if (!after || draft?.item) return;
      await stagePut(unit, copy, new Map([...pick(valuesOf(copy, item ?? {}), kept), ...pick(after, copied)]), true);
    });
  };
}

function editOfCopy(key: DynamoItem, known: Values, changed: string[], after: Values | undefined): Edit {
  return { key, known, set: new Map(changed.map((name) => [name, after?.get(name)])), add: new Map(), optional: true };
}

/** Passes changed attributes on to the one copy, whose key is built from those in `by`. */
function updateCopy(changed: string[], by: string[], plan: UpdatePlan): Companion {
  return async (unit, before = new Map(), after) => {
    const known = pick(before, by);
    const edit = editOfCopy(primaryKey(plan.entity, known), known, changed, after);
    unit.deferred.push(() => stageUpdate(unit, plan, edit));
  };
}

/** Passes changed attributes on to every copy that a query finds. Past 50 items, they follow one by one. */
function updateCopies(changed: string[], find: ReadSpec, plan: UpdatePlan): Companion {
  return async (unit, before = new Map(), after) => {
    const read = bindRead(unit.db, find, before);
    for (const item of await new ItemReader(read, Infinity).take(Infinity)) {
      const key = keyIn(find.table, item);
      const stage = (into: WriteUnit) => stageUpdate(into, plan, editOfCopy(key, read.parameters, changed, after));
      unit.deferred.push(() => (unit.drafts.size < 50 ? stage(unit) : unit.overflow.push(stage)));
    }
  };
}
