/** The record to change, or the parent to count it in, is not there. Nothing was written. */
export class NotFoundError extends Error {
  override readonly name = "NotFoundError";
}

/** Another record has that key, or that unique value. Nothing was written. */
export class AlreadyExistsError extends Error {
  override readonly name = "AlreadyExistsError";
}

/** The pattern's condition does not hold, or the record differs from what was given. Nothing was written. */
export class ConditionFailedError extends Error {
  override readonly name = "ConditionFailedError";
}

/** Other writers kept changing the same items. Nothing was written, so it is safe to try again. */
export class ConflictError extends Error {
  override readonly name = "ConflictError";
}

/** New values by attribute, with undefined to remove one. */
type Changes = Map<string, AttributeValue | undefined>;

/** All that one write does to one item, as DynamoDB takes each item only once. */
interface ItemDraft {
  entity: EntitySpec;
  key: DynamoItem;
  /** The item to put, or null to delete it. Absent for an update. */
  item?: DynamoItem | null;
  set: Changes; // needs: update
  add: Values; // needs: update
  /** Whether the item must be there, or must not. */
  exists?: boolean;
  /** It is passed over if it has gone. */
  optional?: boolean; // needs: companions
  conditions: ((words: Placeholders) => string)[];
  /** The item as it was read, or null for none, and the attributes that must still be so. */
  stored?: DynamoItem | null; // needs: load
  watched: Set<string>; // needs: load
}

/** One attempt at a write. */
interface WriteUnit {
  db: Database;
  drafts: Map<string, ItemDraft>;
  isRetry: boolean;
  /** Staged after the caller's own changes, so that those can come in any order. */
  deferred: (() => unknown)[]; // needs: companions
  /** What the transaction has no room for. Each is a write of its own. */
  overflow: ((unit: WriteUnit) => Promise<void>)[]; // needs: updateCopies
}

function draftId({ table }: EntitySpec, key: DynamoItem): string {
  return JSON.stringify([table.name, ...keyNames(table).map((name) => textOf(own(key, name)))]);
}

function draftOf(unit: WriteUnit, entity: EntitySpec, key: DynamoItem): ItemDraft {
  const draft = unit.drafts.get(draftId(entity, key)) ?? {
    entity,
    key,
    set: new Map(), // needs: update
    add: new Map(), // needs: update
    conditions: [],
    watched: new Set(), // needs: load
  };
  unit.drafts.set(draftId(entity, key), draft);
  return draft;
}

function keyInWords({ key }: ItemDraft): string {
  return Object.values(key).map(textOf).join(" / ");
}

function notFound(draft: ItemDraft): Error {
  return new NotFoundError(`There is no ${draft.entity.name} with the key ${keyInWords(draft)}.`);
}

function alreadyExists(draft: ItemDraft): Error {
  if (draft.entity.unique) return new AlreadyExistsError(`That ${draft.entity.unique} is taken.`); // needs: unique
  return new AlreadyExistsError(`A record with the key ${keyInWords(draft)} already exists.`);
}

function conditionFailed(draft: ItemDraft): Error {
  return new ConditionFailedError(`The condition does not hold for the ${draft.entity.name} ${keyInWords(draft)}.`);
}

/** Puts an item where there is none, or where this write deletes one. */
function create(draft: ItemDraft, item: DynamoItem): void {
  if (draft.item || (draft.item === undefined && draft.exists)) throw alreadyExists(draft);
  if (draft.item === undefined) draft.exists = false;
  draft.item = item;
}

function patched(item: DynamoItem, changes: Changes): DynamoItem {
  const fields = [...new Map([...Object.entries(item), ...changes])];
  return Object.fromEntries(fields.filter((field): field is [string, AttributeValue] => field[1] !== undefined));
}

/** The item as the write has it so far. The write starts again if another changes one of `names` first. */
async function load(unit: WriteUnit, draft: ItemDraft, names: string[]): Promise<DynamoItem | undefined> {
  const { entity, watched } = draft;
  if (draft.item !== undefined) return draft.item ?? undefined;
  if (draft.stored === undefined) draft.stored = (await fetchItem(unit.db, entity.table, draft.key, true)) ?? null;
  draft.exists ??= draft.stored !== null;
  let item = draft.stored;
  if (!item) return undefined;
  for (const name of names) watched.add(name);
  if (entity.table.typeAttribute !== undefined) watched.add(entity.table.typeAttribute);
  for (const { source, into } of entity.readBack ?? []) { // needs: readBack
    if (into.some((name) => names.includes(name))) watched.add(source);
  }
  for (const [name, amount] of draft.add) { // needs: adds
    draft.set.set(name, sum(name, own(item, name), amount));
    draft.add.delete(name);
    watched.add(name);
  }
  item = patched(item, draft.set); // needs: update
  return item;
}

function isEqualTo(name: string, value: AttributeValue | undefined): (words: Placeholders) => string {
  return (words) =>
    value ? `${words.name(name)} = ${words.value(value)}` : `attribute_not_exists(${words.name(name)})`;
}

function conditionOf(draft: ItemDraft, words: Placeholders): string | undefined {
  const { entity, exists } = draft;
  const tests = draft.conditions.map((condition) => condition(words));
  if (exists !== undefined) {
    tests.push(`attribute_${exists ? "exists" : "not_exists"}(${words.name(entity.table.partitionKey[0] ?? "")})`);
  }
  if (exists && entity.sharesKeys && entity.table.typeAttribute !== undefined) { // needs: sharesKeys
    tests.push(isEqualTo(entity.table.typeAttribute, { S: entity.typeValue ?? entity.name })(words));
  }
  for (const [name, { N: amount = "0" }] of draft.add) { // needs: boundedAdds
    // DynamoDB keeps the sum within its bounds, so that a busy number needs no read.
    const { min, max } = own(entity.attributes, name) ?? {};
    const minusAmount = { N: amount.startsWith("-") ? amount.slice(1) : `-${amount}` };
    for (const [bound, test] of [[min, ">="], [max, "<="]] as const) {
      if (bound === undefined) continue;
      tests.push(`${words.name(name)} ${test} ${words.value(sum(name, encode(name, bound), minusAmount))}`);
    }
  }
  for (const name of draft.watched) tests.push(isEqualTo(name, own(draft.stored ?? {}, name))(words)); // needs: load
  return tests.join(" AND ") || undefined;
}

function updateExpression({ set, add }: ItemDraft, words: Placeholders): string {
  const clauses = {
    SET: [...set].flatMap(([name, value]) => (value ? `${words.name(name)} = ${words.value(value)}` : [])),
    REMOVE: [...set].flatMap(([name, value]) => (value ? [] : words.name(name))),
    ADD: [...add].map(([name, amount]) => `${words.name(name)} ${words.value(amount)}`),
  };
  return Object.entries(clauses)
    .flatMap(([verb, parts]) => (parts.length > 0 ? `${verb} ${parts.join(", ")}` : []))
    .join(" ");
}

function actionFor(db: Database, draft: ItemDraft): TransactWriteItem {
  const words = new Placeholders();
  const request = { TableName: db.tableNames.get(draft.entity.table), ConditionExpression: conditionOf(draft, words) };
  if (draft.item) return { Put: { ...request, Item: draft.item, ...words.collected() } };
  if (draft.item === undefined) { // needs: update
    const UpdateExpression = updateExpression(draft, words);
    const rest = { ...request, Key: draft.key, ...words.collected() };
    return UpdateExpression ? { Update: { ...rest, UpdateExpression } } : { ConditionCheck: rest };
  }
  return { Delete: { ...request, Key: draft.key, ...words.collected() } };
}

async function sendActions({ client }: Database, actions: TransactWriteItem[]): Promise<unknown> {
  if (actions.length > 100) { // needs: transaction
    throw new ValidationError("The write", `touches ${actions.length} items; a transaction holds 100`);
  }
  const [action] = actions;
  if (actions.length > 1 || action?.ConditionCheck) { // needs: transaction update
    return client.send(new TransactWriteItemsCommand({ TransactItems: actions }));
  }
  if (action?.Put) return client.send(new PutItemCommand(action.Put));
  if (action?.Update) return client.send(new UpdateItemCommand(action.Update)); // needs: update
  return action?.Delete && client.send(new DeleteItemCommand(action.Delete));
}

/** Looks at an item whose condition failed. Throws the cause, unless another attempt may work. */
async function explainFailure(db: Database, draft: ItemDraft): Promise<void> {
  const item = await fetchItem(db, draft.entity.table, draft.key, true);
  if (draft.stored !== undefined) { // needs: load
    const watchedIn = (from?: DynamoItem | null) =>
      from ? { M: Object.fromEntries(pick(new Map(Object.entries(from)), [...draft.watched])) } : { NULL: true };
    if (!equals(watchedIn(item), watchedIn(draft.stored))) return;
  }
  if (draft.exists && !(item && isItemOf(draft.entity, item))) {
    if (draft.optional) return; // needs: companions
    throw notFound(draft);
  }
  if (draft.exists === false && item) throw alreadyExists(draft);
  for (const [name, amount] of draft.add) { // needs: boundedAdds
    admit(name, own(draft.entity.attributes, name) ?? { type: "any" }, sum(name, own(item, name), amount));
  }
  if (draft.conditions.length > 0) throw conditionFailed(draft);
}

/** False if another writer came between. */
async function commit({ db, drafts }: WriteUnit): Promise<boolean> {
  const all = [...drafts.values()];
  try {
    await sendActions(db, all.map((draft) => actionFor(db, draft)));
    return true;
  } catch (error) {
    const { name, CancellationReasons } = error as Error & { CancellationReasons?: { Code?: string }[] };
    const codes = CancellationReasons?.map((reason) => reason.Code) ?? [name.replace(/Exception$/, "")];
    const failed = all[codes.indexOf("ConditionalCheckFailed")];
    if (failed) await explainFailure(db, failed);
    else if (!codes.includes("TransactionConflict")) throw error;
    return false;
  }
}

/** Stages changes and sends them as one request, starting again if another writer comes between. */
async function atomically<T>(db: Database, stage: (unit: WriteUnit) => Promise<T>): Promise<T> {
  for (let attempt = 0; attempt < 8; attempt++) {
    if (attempt > 0) await new Promise((resolve) => setTimeout(resolve, Math.random() * 10 * 2 ** attempt));
    const unit: WriteUnit = {
      db,
      drafts: new Map(),
      isRetry: attempt > 0,
      deferred: [], // needs: companions
      overflow: [], // needs: updateCopies
    };
    const result = await stage(unit);
    for (const step of unit.deferred) await step(); // needs: companions
    if (!(await commit(unit))) continue;
    for (const step of unit.overflow) await atomically(db, step); // needs: updateCopies
    return result;
  }
  throw new ConflictError("Other writers kept changing the same items.");
}
