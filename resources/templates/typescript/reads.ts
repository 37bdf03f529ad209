/** A key attribute, how it is tested, and the templates of the values that it is tested against. */
type KeyTest = [key: string, test: "=" | "<" | "<=" | ">" | ">=" | "begins_with" | "between", ...templates: string[]];

interface ReadSpec {
  table: TableSpec;
  index?: string;
  returns: EntitySpec[];
  /** Comes in the same request, outside the limit. */
  parent?: EntitySpec; // needs: parent
  /** The parameters that are attributes of the first entity, and the others. */
  given?: string[];
  parameters?: AttributeRules;
  /** Parameters that may not hold the delimiter, although they share no key of this request. */
  delimiterFree?: string[]; // needs: delimiterFree
  /** The parameter `from` may not come after `to`. */
  range?: boolean; // needs: range
  /** Absent for a Scan. */
  key?: KeyTest[];
  /** Holes that take each number below theirs, with a request for each. */
  shards?: Record<string, number>; // needs: shards
  filter?: ExpressionSpec; // needs: filter
  /** The attributes to fetch, and those of them to return. */
  projection?: string[]; // needs: select
  select?: string[]; // needs: select
  descending?: boolean;
  limit?: number;
  consistent?: boolean;
  /** Runs for each result, with its attributes as parameters. */
  follow?: () => ReadSpec; // needs: follow
  /** One GetItem answers it. */
  single?: boolean;
}

/** A read with its parameters. `caller` has those that the first read of a chain was given. */
interface BoundRead {
  db: Database;
  spec: ReadSpec;
  rules: AttributeRules;
  parameters: Values;
  caller: Values;
}

function parameterNames(spec: ReadSpec): string[] {
  return [...(spec.given ?? []), ...Object.keys(spec.parameters ?? {})];
}

/** Other properties are passed over, so that a whole record can stand for its attributes. */
function argumentsFor(spec: ReadSpec, given: object): Values {
  return new Map(parameterNames(spec).map((name) => [name, argumentOf(given, name) ?? { NULL: true }]));
}

function bindRead(db: Database, spec: ReadSpec, given: Values, caller?: Values): BoundRead {
  const rules = { ...spec.returns[0]?.attributes, ...spec.parameters };
  const parameters: Values = new Map();
  for (const name of parameterNames(spec)) {
    const value = admit(name, own(rules, name) ?? { type: "any" }, given.get(name));
    if (spec.delimiterFree?.includes(name)) checkDelimiter(name, value, value.S ?? ""); // needs: delimiterFree
    parameters.set(name, value);
  }
  if (spec.range) { // needs: range
    const [from, to] = ["from", "to"].map((name) => comparable(own(rules, name), parameters.get(name)));
    if (compare(from, to) > 0) throw new ValidationError("from", "is after to. Swap them");
  }
  return { db, spec, rules, parameters, caller: caller ?? parameters };
}

function schemaOf({ table, index }: ReadSpec): KeySchema {
  return (index !== undefined && own(table.indexes, index)) || table;
}

function boundKeyTests({ spec, rules }: BoundRead, parameters: Values) {
  return (spec.key ?? []).flatMap(([key, test, ...templates]) => {
    const values = templates.map((template) => renderKey(spec.table, key, template, rules, parameters));
    // Every key begins with the empty prefix, but DynamoDB won't be asked about it.
    if (test === "begins_with" && textOf(values[0]) === "") return [];
    for (const value of values) checkKeyLengths(schemaOf(spec), new Map([[key, value]]));
    return [{ key, test, values }];
  });
}

function entityOf(spec: ReadSpec, item: DynamoItem): EntitySpec | undefined {
  if (spec.parent && isItemOf(spec.parent, item)) return spec.parent; // needs: parent
  return spec.returns.find((entity) => isItemOf(entity, item)) ?? spec.returns[0];
}

async function resultOf(read: BoundRead, item: DynamoItem): Promise<unknown> {
  const entity = entityOf(read.spec, item);
  const values = entity ? valuesOf(entity, item) : new Map(Object.entries(item));
  let record = recordOf(values);
  if (read.spec.select) record = recordOf(pick(values, read.spec.select)); // needs: select
  if (read.spec.follow) { // needs: follow
    return { entity: entity?.name ?? "", record, related: await follow(read, read.spec.follow(), values) };
  }
  if (read.spec.parent) return { entity: entity?.name, record }; // needs: parent
  return read.spec.returns.length > 1 ? { entity: entity?.name, record } : record;
}

/** A result that lacks one of the next pattern's parameters has nothing related. */
async function follow(first: BoundRead, spec: ReadSpec, values: Values): Promise<unknown> {
  const present = [...values].filter(([, value]) => isPresent(value));
  const given = new Map([...first.caller, ...pick(first.parameters, first.spec.given ?? []), ...present]);
  if (!parameterNames(spec).every((name) => given.has(name))) return spec.single ? undefined : [];
  const read = bindRead(first.db, spec, given, first.caller);
  if (!spec.single) return new Results(read).all(); // needs: query
  return readOne(read);
}

async function readOne(read: BoundRead): Promise<unknown> {
  const { db, spec } = read;
  const key = boundKeyTests(read, read.parameters).flatMap((test) => test.values.map((value) => [test.key, value]));
  const item = await fetchItem(db, spec.table, Object.fromEntries(key), spec.consistent ?? false);
  return item && resultOf(read, item);
}

async function getOne<T>(db: Database, parameters: object, spec: ReadSpec): Promise<T | undefined> {
  return (await readOne(bindRead(db, spec, argumentsFor(spec, parameters)))) as T | undefined;
}

function query<T>(db: Database, parameters: object, spec: ReadSpec): Results<T> {
  return new Results(bindRead(db, spec, argumentsFor(spec, parameters)));
}

function requestFor(read: BoundRead, parameters: Values): QueryCommandInput {
  const { db, spec } = read;
  const words = new Placeholders();
  const tests = boundKeyTests(read, parameters).map(({ key, test, values }) => {
    const [name, operands] = [words.name(key), values.map((value) => words.value(value)).join(" AND ")];
    return test === "begins_with" ? `begins_with(${name}, ${operands})` : `${name} ${test.toUpperCase()} ${operands}`;
  });
  return {
    TableName: db.tableNames.get(spec.table),
    IndexName: spec.index,
    KeyConditionExpression: tests.join(" AND ") || undefined,
    FilterExpression: spec.filter && words.expression(spec.filter, read.rules, parameters), // needs: filter
    ProjectionExpression: spec.projection?.map((name) => words.name(name)).join(", "), // needs: select
    ScanIndexForward: spec.descending ? false : undefined,
    ConsistentRead: spec.consistent,
    ...words.collected(),
  };
}

/** The items of one request, read a page at a time. */
interface ItemStream {
  request: QueryCommandInput;
  /** Read, but not yet taken. They follow `position`. */
  waiting: DynamoItem[];
  position?: DynamoItem | undefined;
  /** Where the next request starts; null after the last. */
  next?: DynamoItem | null | undefined;
}

function streamsOf(read: BoundRead): ItemStream[] {
  let choices = [read.parameters];
  for (const [name, count] of Object.entries(read.spec.shards ?? {})) { // needs: shards
    const numbers = Array.from({ length: count }, (_, shard) => ({ N: String(shard) }));
    choices = numbers.flatMap((shard) => choices.map((choice) => new Map(choice).set(name, shard)));
  }
  return choices.map((parameters) => ({ request: requestFor(read, parameters), waiting: [] }));
}

async function refill({ client }: Database, stream: ItemStream, most: number): Promise<void> {
  while (stream.waiting.length === 0 && stream.next !== null) {
    const request = { ...stream.request, ExclusiveStartKey: stream.next, Limit: most < 2 ** 31 ? most : undefined };
    let send = () => client.send(new QueryCommand(request));
    if (!request.KeyConditionExpression) send = () => client.send(new ScanCommand(request)); // needs: scan
    const page = await send();
    stream.position = stream.next;
    stream.waiting = page.Items ?? [];
    stream.next = page.LastEvaluatedKey ?? null;
  }
}

function comesBefore(spec: ReadSpec, left: ItemStream, right: ItemStream): boolean {
  for (const name of schemaOf(spec).sortKey ?? []) {
    const order = compare(own(left.waiting[0], name), own(right.waiting[0], name));
    if (order !== 0) return spec.descending ? order > 0 : order < 0;
  }
  return false;
}

/** Takes a read's items in order, up to its limit. */
class ItemReader {
  readonly #read: BoundRead;
  readonly #streams: ItemStream[];
  readonly #limit: number;
  #taken = 0;

  constructor(read: BoundRead, limit: number) {
    this.#read = read;
    this.#streams = streamsOf(read);
    this.#limit = limit;
  }

  /** Up to `count` more items, asking DynamoDB for at most `perRequest` at once. */
  async take(count: number, perRequest = Infinity): Promise<DynamoItem[]> {
    const { db } = this.#read;
    const { spec } = this.#read; // needs: parent shards
    let most = Math.min(perRequest, this.#limit - this.#taken);
    if (spec.parent && most < perRequest) most += 1; // needs: parent
    const items: DynamoItem[] = [];
    while (items.length < count && this.#taken < this.#limit) {
      await Promise.all(this.#streams.map((stream) => refill(db, stream, most)));
      let open = this.#streams.filter((stream) => stream.waiting.length > 0);
      if (open.length > 1) open = [open.reduce((a, b) => (comesBefore(spec, b, a) ? b : a))]; // needs: shards
      const item = open[0]?.waiting.shift();
      if (!open[0] || !item) break;
      open[0].position = item;
      items.push(item);
      if (spec.parent && isItemOf(spec.parent, item)) continue; // needs: parent
      this.#taken += 1;
    }
    return items;
  }

  /** For each request: the key to go on after, no key to start again, or null if it is finished. */
  cursor(): string | undefined {
    const starts = this.#streams.map((stream) => (stream.waiting.length > 0 ? stream.position : stream.next));
    if (this.#taken >= this.#limit || starts.every((start) => start === null)) return undefined;
    const keys = starts.map((start) => start && this.#keyNames().map((name) => textOf(own(start, name))));
    const json = JSON.stringify([this.#taken, ...keys.map((key) => (key === undefined ? [] : key))]);
    return textOf({ B: utf8(json) })?.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }

  resume(cursor: string): void {
    try {
      const json = new TextDecoder().decode(fromBase64(cursor.replaceAll("-", "+").replaceAll("_", "/")).B);
      const [taken, ...keys] = JSON.parse(json) as [number, ...(string[] | null)[]];
      if (!Number.isInteger(taken) || taken < 0 || keys.length !== this.#streams.length) throw new RangeError();
      this.#taken = taken;
      this.#streams.forEach((stream, at) => (stream.next = keys[at] && this.#startKey(keys[at])));
    } catch {
      throw new ValidationError("The cursor", "is not one that this read gave");
    }
  }

  #keyNames(): string[] {
    return [...new Set([...keyNames(schemaOf(this.#read.spec)), ...keyNames(this.#read.spec.table)])];
  }

  #startKey(texts: string[]): DynamoItem | undefined {
    if (texts.length === 0) return undefined;
    const fields = this.#keyNames().map((name, at) => {
      const [type, text] = [own(this.#read.spec.table.keys, name), texts[at]];
      if (typeof text !== "string" || texts.length !== this.#keyNames().length) throw new RangeError();
      return [name, type === "B" ? fromBase64(text) : type === "N" ? { N: text } : { S: text }] as const;
    });
    return Object.fromEntries(fields);
  }
}

export interface ResultPage<T> {
  items: T[];
  /** Gives the next page, which may turn out empty. Absent after the last. */
  cursor: string | undefined;
}

/** What a pattern finds. Nothing is read until you iterate, or call `all` or `page`. */
export class Results<T> implements AsyncIterable<T> {
  readonly #read: BoundRead;
  readonly #limit: number;

  constructor(read: BoundRead, limit = read.spec.limit ?? Infinity) {
    this.#read = read;
    this.#limit = limit;
  }

  /** The same read with another limit than the model's, or with `Infinity` for none. */
  withLimit(limit: number): Results<T> {
    return new Results(this.#read, limit);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<T> {
    const reader = new ItemReader(this.#read, this.#limit);
    for (let items = await reader.take(25); items.length > 0; items = await reader.take(25)) {
      yield* await this.#resultsOf(items);
    }
  }

  async all(): Promise<T[]> {
    const results: T[] = [];
    for await (const result of this) results.push(result);
    return results;
  }

  /** Up to `size` results, from the start or from an earlier page's cursor. */
  async page({ size = 100, cursor }: { size?: number; cursor?: string | undefined } = {}): Promise<ResultPage<T>> {
    if (!Number.isInteger(size) || size < 1) throw new ValidationError("size", "must be a whole number from 1");
    const reader = new ItemReader(this.#read, this.#limit);
    if (cursor !== undefined) reader.resume(cursor);
    const items = await reader.take(size, size);
    return { items: await this.#resultsOf(items), cursor: reader.cursor() };
  }

  #resultsOf(items: DynamoItem[]): Promise<T[]> {
    return Promise.all(items.map((item) => resultOf(this.#read, item))) as Promise<T[]>;
  }
}
