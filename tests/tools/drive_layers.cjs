// Calls generated TypeScript data layers, once compiled: node drive_layers.cjs ENDPOINT, in their folder.
// Each line of input is a call, and gets a line of output; tests/core/layers/layer_bench.h describes both.
const { createRequire } = require("node:module");
const { readFileSync } = require("node:fs");

const load = createRequire(`${process.cwd()}/`);
const { DynamoDBClient, ScanCommand } = load("@aws-sdk/client-dynamodb");
const client = new DynamoDBClient({ endpoint: process.argv[2], maxAttempts: 1 });

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));
const base64 = (bytes) => Buffer.from(bytes).toString("base64");

function native(layer, typed) {
  const [[tag, content]] = Object.entries(typed);
  const of = (inner) => native(layer, inner);
  if (tag === "M") return mapValues(content, of);
  if (tag === "L") return content.map(of);
  if (tag === "B") return new Uint8Array(Buffer.from(content, "base64"));
  if (tag === "N" && content.length <= 15 && !/e/i.test(content)) return Number(content);
  if (tag === "N") return /^-?\d+$/.test(content) ? BigInt(content) : new layer.Decimal(content);
  if (["SS", "NS", "BS"].includes(tag)) return new Set(content.map((member) => of({ [tag[0]]: member })));
  return tag === "NULL" ? null : content;
}

function typed(layer, value) {
  const of = (inner) => typed(layer, inner);
  if (value === undefined || value === null) return { NULL: true };
  if (typeof value === "string") return { S: value };
  if (typeof value === "boolean") return { BOOL: value };
  if (typeof value !== "object" || value instanceof layer.Decimal) return { N: String(value) };
  if (value instanceof Uint8Array) return { B: base64(value) };
  if (Array.isArray(value)) return { L: value.map(of) };
  if (!(value instanceof Set)) return { M: mapValues(value, of) };
  const members = [...value].map((member) => Object.entries(of(member))[0]);
  return { [`${members[0][0]}S`]: members.map(([, content]) => content) };
}

async function allPages(results, size) {
  const items = [];
  for (let cursor, more = true; more; more = cursor !== undefined) {
    const page = await results.page({ size, cursor });
    if (page.items.length > size) throw new Error("A page is too long.");
    items.push(...page.items);
    cursor = page.cursor;
  }
  return items;
}

async function valueOf(call, requests) {
  const layer = load(`./${call.layer}.js`);
  if (call.scan) return { L: (await client.send(new ScanCommand({ TableName: call.scan }))).Items.map((M) => ({ M })) };
  const given = call.argument ? [native(layer, call.argument)] : [];
  if (call.function) return { M: layer[call.function](...given) };
  let meanwhile = call.meanwhile;
  const send = async (command) => {
    const name = command.constructor.name.replace("Command", "");
    if (meanwhile && !["GetItem", "Query"].includes(name)) {
      await valueOf(meanwhile, []);
      meanwhile = undefined;
    }
    requests.push(name);
    return client.send(command);
  };
  let result = await new layer.DataLayer({ send }, call.tableNames)[call.method](...given, call.options);
  if (result?.page) {
    if (call.unlimited) result = result.withLimit(Infinity);
    if (call.cursor) await result.page({ cursor: call.cursor });
    result = call.pageSize ? await allPages(result, call.pageSize) : await result.all();
  }
  return typed(layer, result);
}

async function main() {
  for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const requests = [];
    const outcome = await valueOf(JSON.parse(line), requests).then(
      (value) => ({ value }),
      (error) => ({ error: error.name, message: error.message }),
    );
    const inBase64 = function (key, value) {
      return this[key] instanceof Uint8Array ? base64(this[key]) : value;
    };
    console.log(JSON.stringify({ ...outcome, requests }, inBase64));
  }
}

main();
