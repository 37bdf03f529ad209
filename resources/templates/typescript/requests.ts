interface Database {
  client: DynamoDBClient;
  tableNames: Map<TableSpec, string>;
}

function connect(client: DynamoDBClient, tables: TableSpec[], tableNames: object): Database {
  const names = new Map<string, string | undefined>(Object.entries(tableNames));
  for (const name of names.keys()) {
    if (!tables.some((table) => table.name === name)) throw new ValidationError(name, "is not a table of the model");
  }
  return { client, tableNames: new Map(tables.map((table) => [table, names.get(table.name) ?? table.name])) };
}

/** A filter or a condition. A value is a template, a parameter with its own type, or a constant. */
interface ExpressionSpec {
  text: string;
  names?: Record<string, string>;
  values?: Record<string, string | { parameter: string } | AttributeValue>;
}

/** Collects the names and values of one request, so that none is ever part of an expression's text. */
class Placeholders {
  readonly #names: Record<string, string> = {};
  readonly #values: DynamoItem = {};
  #count = 0;

  name(name: string): string {
    const placeholder = `#n${this.#count++}`;
    this.#names[placeholder] = name;
    return placeholder;
  }

  value(value: AttributeValue): string {
    const placeholder = `:v${this.#count++}`;
    this.#values[placeholder] = value;
    return placeholder;
  }

  expression(spec: ExpressionSpec, rules: AttributeRules, parameters: Values): string { // needs: filter condition
    return spec.text.replace(/[#:]\w+/g, (word) => {
      const value = spec.values?.[word];
      if (value === undefined) return this.name(spec.names?.[word] ?? word);
      if (typeof value === "string") return this.value({ S: render(value, rules, parameters) });
      return this.value("parameter" in value ? (parameters.get(value.parameter) ?? { NULL: true }) : value);
    });
  }

  /** Call it last. DynamoDB refuses either map if it is empty. */
  collected() {
    return {
      ExpressionAttributeNames: Object.keys(this.#names).length > 0 ? this.#names : undefined,
      ExpressionAttributeValues: Object.keys(this.#values).length > 0 ? this.#values : undefined,
    };
  }
}

async function fetchItem(db: Database, table: TableSpec, key: DynamoItem, consistent: boolean) {
  const request = { TableName: db.tableNames.get(table), Key: key, ConsistentRead: consistent };
  return (await db.client.send(new GetItemCommand(request))).Item;
}

export interface GetOptions {
  /** A strongly consistent read, which costs twice as much. */
  consistent?: boolean;
}

async function getRecord<T>(db: Database, entity: EntitySpec, given: object, consistent: boolean) {
  const item = await fetchItem(db, entity.table, keyFrom(entity, given), consistent);
  return item && isItemOf(entity, item) ? (recordOf(valuesOf(entity, item)) as T) : undefined;
}
