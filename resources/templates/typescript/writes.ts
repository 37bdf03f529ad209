/** What an update does beyond setting the values that it is given. */
interface UpdatePlan {
  entity: EntitySpec;
  /** The keys and computed attributes that are made again. */
  rebuilds?: string[];
  /** What those need that the caller does not supply, so that the item is read first. */
  reads?: string[];
  /** The primary key is among them, so the item is deleted and put again. */
  moves?: boolean;
  companions?: () => Companion[]; // needs: companions
}

interface WriteSpec extends UpdatePlan {
  action: "put" | "update" | "delete";
  /** The attributes that find the record, and the other parameters. */
  given?: string[];
  parameters?: AttributeRules;
  /** Given attributes that the key does not confirm. DynamoDB checks the first; the second need a read. */
  expects?: string[]; // needs: expects
  verifies?: string[]; // needs: verifies
  /** By parameter: the attribute that it replaces, or is added to. */
  sets?: Record<string, string>; // needs: update
  adds?: Record<string, string>; // needs: adds
  condition?: ExpressionSpec; // needs: condition
  /** A delete of a record that is not there does nothing. */
  ifExists?: boolean;
}

export interface PutOptions {
  /** Whether a record with the same key is replaced. If not, it causes an AlreadyExistsError. */
  replace?: boolean;
}

async function stagePut(unit: WriteUnit, entity: EntitySpec, given: Values, replace: boolean): Promise<ItemDraft> {
  let values = admitRecord(entity, given);
  let item = buildItem(entity, values);
  const draft = draftOf(unit, entity, keyIn(entity.table, item));
  let before: Values | undefined; // needs: upkeep keeps
  if (replace && (entity.readsFirst || entity.keeps)) { // needs: readsFirst keeps
    const old = await load(unit, draft, [...(entity.readsFirst ?? []), ...(entity.keeps ?? [])]);
    if (old && !isItemOf(entity, old)) throw alreadyExists(draft);
    before = old && valuesOf(entity, old); // needs: upkeep keeps
  }
  if (before && entity.keeps) { // needs: keeps
    values = admitRecord(entity, new Map([...values, ...pick(before, entity.keeps)]));
    item = buildItem(entity, values);
  }
  if (replace) draft.item = item;
  else create(draft, item);
  draft.optional = false; // needs: companions
  for (const companion of entity.companions?.() ?? []) await companion(unit, before, values); // needs: upkeep
  return draft;
}

async function stageDelete(unit: WriteUnit, entity: EntitySpec, known: Values, mustExist: boolean): Promise<void> {
  const draft = draftOf(unit, entity, primaryKey(entity, known));
  if (entity.readsFirst) { // needs: readsFirst
    const item = await load(unit, draft, entity.readsFirst);
    if (mustExist && !(item && isItemOf(entity, item))) throw notFound(draft);
    if (item && !isItemOf(entity, item)) return void unit.drafts.delete(draftId(entity, draft.key));
    const before = item && new Map([...known, ...valuesOf(entity, item)]); // needs: upkeep
    for (const companion of entity.companions?.() ?? []) await companion(unit, before, undefined); // needs: upkeep
  }
  if (mustExist && draft.item === undefined) draft.exists = true;
  draft.optional = false; // needs: companions
  draft.item = null;
}

/** One update of one item. */
interface Edit {
  key: DynamoItem;
  /** Attributes of the record before the update. */
  known: Values;
  set: Changes;
  add: Values;
  /** A record that is not there is passed over. */
  optional?: boolean;
}

/** The record after the changes, and what to write for them and for all that is built from them. */
function rebuild({ entity, rebuilds = [] }: UpdatePlan, before: Values, set: Changes) {
  const { table } = entity;
  const { attributes } = entity; // needs: computed presentWith
  const after = new Map(Object.entries(patched(Object.fromEntries(before), set)));
  for (const name of rebuilds) if (own(attributes, name)?.template !== undefined) after.delete(name); // needs: computed
  compute(attributes, after); // needs: computed
  for (const [name, rule] of Object.entries(attributes)) { // needs: presentWith
    if (rule.presentWith !== undefined && (set.has(name) || set.has(rule.presentWith))) checkPair(name, rule, after);
  }
  const keys = buildKeys(entity, after, rebuilds.filter((name) => Object.hasOwn(table.keys, name)));
  const changes: Changes = new Map();
  for (const name of [...set.keys(), ...rebuilds]) {
    if (isStoredAsItIs(entity, name)) changes.set(name, after.get(name));
    else if (Object.hasOwn(table.keys, name)) changes.set(name, (rebuilds.includes(name) ? keys : after).get(name));
  }
  return { after, changes };
}

/** Moves the whole item, if its primary key has changed. Takes that key out of the changes if it has not. */
async function stageMove(unit: WriteUnit, draft: ItemDraft, item: DynamoItem, changes: Changes): Promise<boolean> {
  const { entity } = draft;
  const moved = patched(item, changes);
  const key = keyIn(entity.table, moved);
  for (const name of Object.keys(key)) changes.delete(name);
  if (equals({ M: key }, { M: draft.key })) return false;
  await load(unit, draft, [...Object.keys(item), ...Object.keys(entity.attributes)]);
  draft.item = null;
  create(draftOf(unit, entity, key), moved);
  return true;
}

async function stageUpdate(unit: WriteUnit, plan: UpdatePlan, edit: Edit): Promise<void> {
  const { entity } = plan;
  const draft = draftOf(unit, entity, edit.key);
  const [before, set] = [new Map(edit.known), new Map(edit.set)];
  const add = new Map(edit.add); // needs: adds
  draft.optional = (draft.optional ?? true) && edit.optional === true; // needs: companions
  let item: DynamoItem | undefined; // needs: load
  if (plan.reads || draft.item !== undefined || draft.set.size > 0 || (edit.optional && unit.isRetry)) { // needs: load
    item = await load(unit, draft, plan.reads ?? []);
    if (!item || !isItemOf(entity, item)) {
      if (!edit.optional) throw notFound(draft);
      if (draft.item === undefined && draft.optional) unit.drafts.delete(draftId(entity, edit.key)); // needs: companions
      return;
    }
    for (const [name, value] of valuesOf(entity, item)) before.set(name, value);
  }
  for (const name of plan.reads ?? []) { // needs: reads
    const rule = own(entity.attributes, name);
    if (rule && !rule.optional && !before.has(name) && !edit.add.has(name)) {
      throw new ValidationError(name, `is needed for this update, but the stored ${entity.name} lacks it`);
    }
  }
  for (const [name, amount] of add) { // needs: adds
    if (!draft.item && !draft.set.has(name) && !plan.moves && !plan.reads?.includes(name)) continue;
    const total = sum(name, draft.set.get(name) ?? before.get(name), amount);
    set.set(name, admit(name, own(entity.attributes, name) ?? { type: "any" }, total));
    add.delete(name);
  }
  const rebuilt = rebuild(plan, before, set);
  const { changes } = rebuilt;
  for (const companion of plan.companions?.() ?? []) await companion(unit, before, rebuilt.after); // needs: companions
  if (draft.item === undefined) draft.exists = true;
  if (plan.moves && item && (await stageMove(unit, draft, item, changes))) return; // needs: moves
  if (draft.item) draft.item = patched(draft.item, changes);
  for (const [name, value] of changes) {
    draft.set.set(name, value);
    draft.add.delete(name);
  }
  for (const [name, amount] of add) draft.add.set(name, sum(name, draft.add.get(name), amount)); // needs: adds
}

/** The new values. Null removes an optional attribute, or stays if a default would take its place. */
function admitChanges(spec: WriteSpec, given: object): Changes {
  const changes: Changes = new Map();
  for (const [parameter, name] of Object.entries(spec.sets ?? {})) {
    const rule = own(spec.entity.attributes, name) ?? { type: "any", optional: true };
    const value = argumentOf(given, parameter);
    const hasDefault = "default" in rule || "generate" in rule;
    if (!value?.NULL || (!rule.optional && rule.type !== "any")) changes.set(name, admit(parameter, rule, value));
    else changes.set(name, rule.optional && !hasDefault ? undefined : value);
  }
  return changes;
}

function admitAmounts(spec: WriteSpec, given: object): Values {
  const amounts: Values = new Map();
  for (const [parameter, name] of Object.entries(spec.adds ?? {})) {
    const type = own(spec.entity.attributes, name)?.type ?? "any";
    amounts.set(name, admit(parameter, { type }, argumentOf(given, parameter)));
  }
  return amounts;
}

async function verify(unit: WriteUnit, draft: ItemDraft, names: string[], known: Values): Promise<void> {
  const item = await load(unit, draft, names);
  if (!item) return;
  const stored = valuesOf(draft.entity, item);
  for (const name of names) {
    const rule = own(draft.entity.attributes, name);
    const [given, found] = [known, stored].map((values) => comparable(rule, values.get(name)));
    if ((isPresent(given) || isPresent(found)) && !equals(given, found)) throw conditionFailed(draft);
  }
}

/** Returns the record that a put stores. */
async function stageWrite(unit: WriteUnit, spec: WriteSpec, given: object, replace: boolean): Promise<unknown> {
  const { entity } = spec;
  const rules = { ...entity.attributes, ...spec.parameters };
  const parameters = admitArguments(rules, [...(spec.given ?? []), ...Object.keys(spec.parameters ?? {})], given);
  let draft: ItemDraft;
  let known = pick(parameters, spec.given ?? []);
  if (spec.action === "put") {
    // Where a condition has parameters, the record is one more.
    const record = spec.parameters ? (given as { record: object }).record : given;
    draft = await stagePut(unit, entity, encodeRecord(entity, record), replace);
    known = valuesOf(entity, draft.item ?? {});
  } else {
    draft = draftOf(unit, entity, primaryKey(entity, known));
  }
  if (spec.verifies) await verify(unit, draft, spec.verifies, known); // needs: verifies
  for (const name of spec.expects ?? []) draft.conditions.push(isEqualTo(name, known.get(name))); // needs: expects
  if (spec.action === "delete") await stageDelete(unit, entity, known, !spec.ifExists);
  if (spec.action === "update") { // needs: update
    const edit: Edit = { key: draft.key, known, set: admitChanges(spec, given), add: new Map() };
    edit.add = admitAmounts(spec, given); // needs: adds
    await stageUpdate(unit, spec, edit);
  }
  if (spec.condition) { // needs: condition
    const [condition, values] = [spec.condition, new Map([...known, ...parameters])];
    draft.conditions.push((words) => `(${words.expression(condition, rules, values)})`);
  }
  return spec.action === "put" ? recordOf(known) : undefined;
}

async function write<T>(db: Database, given: object, spec: WriteSpec, replace = false): Promise<T> {
  return (await atomically(db, (unit) => stageWrite(unit, spec, given, replace))) as T;
}

/** Each step takes the argument of its name, once for each element if that is a list. */
async function transact<T>(db: Database, given: object, steps: Record<string, WriteSpec>, replace = false) {
  return atomically(db, async (unit) => {
    const stored = new Map<string, unknown>();
    for (const [name, spec] of Object.entries(steps)) {
      const argument = own(given as Record<string, object | object[]>, name);
      if (!argument) throw new ValidationError(name, "is required, but has no value");
      const results = [];
      const mayReplace = replace || "condition" in spec;
      for (const each of [argument].flat()) results.push(await stageWrite(unit, spec, each, mayReplace));
      if (spec.action === "put") stored.set(name, Array.isArray(argument) ? results : results[0]);
    }
    return (stored.size > 0 ? Object.fromEntries(stored) : undefined) as T;
  });
}
