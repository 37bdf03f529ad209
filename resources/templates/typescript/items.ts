interface KeySchema {
  partitionKey: string[];
  sortKey?: string[];
}

interface TableSpec extends KeySchema {
  name: string;
  /** The key attributes of the table and of its indexes. */
  keys: Record<string, "S" | "N" | "B">;
  indexes?: Record<string, KeySchema>;
  typeAttribute?: string;
}

/** The first case that holds is used. If none does, an index key is left out. */
interface KeyCase {
  when?: (record: Lookup) => boolean;
  template: string;
}

/** Where attributes that are not stored can be found: each in a group of the pattern. */
interface ReadBack {
  source: string;
  pattern: string;
  into: string[];
  /** The digits of those that count down. */
  inverted?: Record<string, number>; // needs: inverted
}

interface EntitySpec {
  name: string;
  table: TableSpec;
  /** The value of the type attribute, if not the name. */
  typeValue?: string;
  keys: Record<string, string | KeyCase[]>;
  /** What the primary key is built from. */
  foundBy: string[];
  attributes: AttributeRules;
  readBack?: ReadBack[]; // needs: readBack
  /** Patterns that its keys match, to tell its items from others where the type attribute can't. */
  keyShapes?: Record<string, string>; // needs: keyShapes
  /** Other entities may have the same primary keys. */
  sharesKeys?: boolean; // needs: sharesKeys
  /** For a marker: the attribute that it keeps unique. */
  unique?: string; // needs: unique
  /** What a put or a delete must know of the record that was there. */
  readsFirst?: string[]; // needs: readsFirst keeps
  /** Counters, which keep their values when the record is replaced. */
  keeps?: string[]; // needs: readsFirst keeps
  /** The other items that change with each put and delete. */
  companions?: () => Companion[]; // needs: upkeep
}

function keyNames(schema: KeySchema): string[] {
  return [...schema.partitionKey, ...(schema.sortKey ?? [])];
}

function isKeyOrType(table: TableSpec, name: string): boolean {
  return Object.hasOwn(table.keys, name) || name === table.typeAttribute;
}

function pick(values: Values, names: string[]): Values {
  return new Map([...values].filter(([name]) => names.includes(name)));
}

function keyIn(table: TableSpec, item: DynamoItem): DynamoItem {
  return Object.fromEntries(pick(new Map(Object.entries(item)), keyNames(table)));
}

function checkKeyLengths(schema: KeySchema, keys: Values): void {
  for (const [names, limit] of [[schema.partitionKey, 2048], [schema.sortKey ?? [], 1024]] as const) {
    let bytes = 0;
    for (const [name, value] of pick(keys, names)) {
      const length = value.N?.length ?? bytesIn(value);
      bytes += length;
      if (length === 0) throw new ValidationError(name, "would be empty, and a key can't be");
      if (bytes > limit) throw new ValidationError(name, `would be ${bytes} bytes long; DynamoDB allows ${limit}`);
    }
  }
}

/** Adds the computed attributes that are absent and whose inputs are present. */
function compute(rules: AttributeRules, values: Values, names = Object.keys(rules)): Values {
  for (const name of names) {
    const rule = own(rules, name);
    if (rule?.template === undefined || values.has(name)) continue;
    const inputs = holesIn(rule.template);
    compute(rules, values, inputs);
    if (!inputs.every((input) => isPresent(values.get(input)))) continue;
    const source = rule.type === "string" ? undefined : bareHoleIn(rule.template);
    const value = source ? values.get(source) : fromText(rule, render(rule.template, rules, values));
    values.set(name, admit(name, rule, value));
  }
  return values;
}

/** The named keys. An index key that the record has no case or no value for is left out. */
function buildKeys(entity: EntitySpec, values: Values, names: string[]): Values {
  const { table, attributes } = entity;
  const record: Lookup = (name) => comparable(own(attributes, name), values.get(name));
  const keys: Values = new Map();
  for (const name of names) {
    const cases = own(entity.keys, name) ?? [];
    const template = typeof cases === "string" ? cases : cases.find((each) => each.when?.(record) ?? true)?.template;
    const isRequired = keyNames(table).includes(name);
    if (template === undefined) {
      if (isRequired) throw new ValidationError(name, "has no case that holds");
    } else if (isRequired || holesIn(template).every((input) => isPresent(values.get(input)))) {
      keys.set(name, renderKey(table, name, template, attributes, values));
    }
  }
  for (const schema of [table, ...Object.values(table.indexes ?? {})]) checkKeyLengths(schema, keys);
  return keys;
}

function primaryKey(entity: EntitySpec, values: Values): DynamoItem {
  values = compute(entity.attributes, new Map(values)); // needs: computed
  const names = keyNames(entity.table);
  // A caller may know a key attribute itself.
  const known = pick(values, names.filter((name) => !Object.hasOwn(entity.attributes, name)));
  return Object.fromEntries([...known, ...buildKeys(entity, values, names.filter((name) => !known.has(name)))]);
}

function keyFrom(entity: EntitySpec, given: object): DynamoItem {
  return primaryKey(entity, admitArguments(entity.attributes, entity.foundBy, given));
}

function checkPair(name: string, rule: AttributeRule, values: Values): void {
  if (rule.presentWith !== undefined && isPresent(values.get(name)) !== isPresent(values.get(rule.presentWith))) {
    throw new ValidationError(name, `must be present exactly when ${rule.presentWith} is`);
  }
}

/** Computed attributes are left out, as they are made anew. */
function encodeRecord(entity: EntitySpec, record: object): Values {
  const isKept = ([name, value]: [string, unknown]) =>
    value !== undefined && !("template" in (own(entity.attributes, name) ?? {}));
  return new Map(Object.entries(record).filter(isKept).map(([name, value]) => [name, encode(name, value)]));
}

/** The record with its defaults, generated and computed values. Undeclared attributes pass through. */
function admitRecord(entity: EntitySpec, given: Values): Values {
  const values = new Map(given);
  if (values.has("")) throw new ValidationError("An attribute", "has no name, which DynamoDB refuses");
  for (const [name, rule] of Object.entries(entity.attributes)) {
    if (rule.template !== undefined) { // needs: computed
      values.delete(name);
      continue;
    }
    const isOpen = () => (rule.optional ? !values.has(name) : !isPresent(values.get(name))); // needs: default generate
    if (rule.default !== undefined && isOpen()) values.set(name, encode(name, rule.default)); // needs: default
    if (rule.generate && isOpen()) values.set(name, encode(name, rule.generate())); // needs: generate
    const value = values.get(name);
    const mayLack = rule.optional || (rule.type === "any" && value !== undefined);
    if (isPresent(value) || !mayLack) values.set(name, admit(name, rule, value));
  }
  compute(entity.attributes, values); // needs: computed
  for (const [name, rule] of Object.entries(entity.attributes)) checkPair(name, rule, values); // needs: presentWith
  return values;
}

function isStoredAsItIs(entity: EntitySpec, name: string): boolean {
  return own(entity.attributes, name)?.stored !== false && !isKeyOrType(entity.table, name);
}

function buildItem(entity: EntitySpec, values: Values): DynamoItem {
  const { table } = entity;
  const item = buildKeys(entity, values, Object.keys(table.keys));
  if (table.typeAttribute !== undefined && !Object.hasOwn(table.keys, table.typeAttribute)) {
    item.set(table.typeAttribute, { S: entity.typeValue ?? entity.name });
  }
  for (const [name, value] of values) {
    const rule = own(entity.attributes, name);
    if (isStoredAsItIs(entity, name)) {
      item.set(name, value);
    } else if ((!rule || rule.reserved) && isPresent(value) && !equals(value, item.get(name) ?? { S: "" })) {
      throw refusal(name, value, "but the model gives it another value. Leave it out of the record");
    }
  }
  const bytes = [...item].reduce((total, [name, value]) => total + utf8(name).length + bytesIn(value), 0);
  if (bytes > 409_600) throw new ValidationError("The item", `would be ${bytes} bytes; DynamoDB allows 409600`);
  return Object.fromEntries(item);
}

function itemFrom(entity: EntitySpec, record: object): DynamoItem {
  return buildItem(entity, admitRecord(entity, encodeRecord(entity, record)));
}

function matchKey(pattern: string, key: AttributeValue | undefined): string[] | undefined {
  const text = isPresent(key) ? textOf(key) : undefined;
  return text === undefined ? undefined : new RegExp(`^(?:${pattern})$`, "su").exec(text)?.slice(1);
}

/** The record in an item: without its keys, and with the attributes that only the keys hold. */
function valuesOf(entity: EntitySpec, item: DynamoItem): Values {
  const values: Values = new Map();
  for (const [name, value] of Object.entries(item)) {
    const rule = own(entity.attributes, name);
    // The SDK gives an attribute called __proto__ no value.
    if (value && (rule ? rule.stored !== false : !isKeyOrType(entity.table, name))) values.set(name, value);
  }
  for (const place of entity.readBack ?? []) { // needs: readBack
    matchKey(place.pattern, own(item, place.source))?.forEach((text, group) => {
      const name = place.into[group] ?? "";
      const digits = own(place.inverted, name); // needs: inverted
      if (digits) text = inverted(text.padStart(digits, "0")); // needs: inverted
      if (!values.has(name)) values.set(name, fromText(own(entity.attributes, name), text));
    });
  }
  for (const [name, rule] of Object.entries(entity.attributes)) { // needs: unstoredComputed
    if (rule.stored === false) compute(entity.attributes, values, [name]);
  }
  return values;
}

function recordOf(values: Values): unknown {
  return decode({ M: Object.fromEntries(values) });
}

function isItemOf(entity: EntitySpec, item: DynamoItem): boolean {
  const type = entity.table.typeAttribute === undefined ? undefined : own(item, entity.table.typeAttribute);
  if (type) return type.S === (entity.typeValue ?? entity.name);
  const shapes = Object.entries(entity.keyShapes ?? {}); // needs: keyShapes
  if (shapes.some(([name, pattern]) => !matchKey(pattern, own(item, name)))) return false; // needs: keyShapes
  return true;
}
