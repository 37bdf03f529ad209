const DELIMITER = "#"; // insert: delimiter

/** A doubled brace, or a hole such as {email|lower}. */
const TEMPLATE_PART = /\{\{|\}\}|\{([^{}|]+)([^{}]*)\}/g;

function holesIn(template: string): string[] {
  return Array.from(template.matchAll(TEMPLATE_PART)).flatMap(([, name]) => name ?? []);
}

/** The attribute, if the template is one hole with no filter. */
function bareHoleIn(template: string): string | undefined {
  return /^\{([^{}|]+)\}$/.exec(template)?.[1];
}

function timestampInKey(name: string, rule: AttributeRule, value: AttributeValue): string {
  const { millis = NaN, nanos } = instantOf(rule, value) ?? {};
  const hasMillis = rule.format === undefined || rule.format === "epochMillis";
  if (nanos !== 0 || (!hasMillis && millis % 1000 !== 0)) {
    throw refusal(name, value, `finer than the ${hasMillis ? "milliseconds" : "seconds"} that a key holds`);
  }
  const text = new Date(millis).toISOString();
  if (rule.format?.startsWith("epoch")) return String(hasMillis ? millis : millis / 1000); // needs: format
  if (rule.format) return text.slice(0, 19) + (rule.format === "seconds" ? "Z" : ""); // needs: format
  return text;
}

function padded(name: string, text: string, digits: number): string {
  if (/^\d+$/.test(text) && text.length <= digits) return text.padStart(digits, "0");
  throw new ValidationError(name, `is ${text}, but must be a whole number from 0 to ${"9".repeat(digits)}`);
}

function inverted(digits: string): string {
  return digits.replace(/\d/g, (digit) => String(9 - Number(digit)));
}

/** 32-bit FNV-1a. */
function shardOf(text: string, shards: number): string {
  const hash = utf8(text).reduce((bits, byte) => Math.imul(bits ^ byte, 16777619) >>> 0, 2166136261);
  return String(hash % shards);
}

const TIME_PARTS: Record<string, RegExp> = {
  year: /^\d{4}/,
  month: /^\d{4}-\d\d/,
  day: /^\d{4}-\d\d-\d\d/,
  hour: /^\d{4}-\d\d-\d\d[T ]\d\d/,
};

function applyFilter(name: string, text: string, filter: string): string {
  const [kind = "", argument] = filter.split(":"); // needs: pad invert shard
  if (kind === "pad") return padded(name, text, Number(argument)); // needs: pad
  if (kind === "invert") return inverted(padded(name, text, Number(argument))); // needs: invert
  if (kind === "shard") return shardOf(text, Number(argument)); // needs: shard
  if (filter === "lower") return mapCase(text, LOWER_CASE); // needs: lower
  if (filter === "upper") return mapCase(text, UPPER_CASE); // needs: upper
  const part = TIME_PARTS[filter]?.exec(text); // needs: year month day hour
  if (part) return part[0]; // needs: year month day hour
  throw new ValidationError(name, `is ${text}, which has no ${filter}`);
}

function holeText(name: string, rule: AttributeRule, value: AttributeValue, filters: string[]): string {
  let text = textOf(value);
  if (text === undefined) throw refusal(name, value, "which can't go into a template");
  if (rule.type === "uuid") text = text.toLowerCase(); // needs: uuid
  if (rule.type === "timestamp") { // needs: timestamp
    const isCut = /^(year|month|day|hour)$/.test(filters[0] ?? "");
    text = isCut ? (comparable(rule, value)?.S ?? text) : timestampInKey(name, rule, value);
  }
  for (const filter of filters) text = applyFilter(name, text, filter); // needs: filters
  return text;
}

function checkDelimiter(name: string, value: AttributeValue, text: string): void {
  const found = value.S !== undefined && Array.from(DELIMITER).find((character) => text.includes(character));
  if (found) throw refusal(name, value, `which holds the delimiter "${found}"`);
}

/** Fills a template. In a key, text that shares it with anything else may not hold the delimiter. */
function render(template: string, rules: AttributeRules, values: Values, isKey = false): string {
  return template.replace(TEMPLATE_PART, (part, name: string | undefined, rest: string) => {
    if (name === undefined) return part.charAt(0);
    const [rule, value, filters] = [own(rules, name) ?? { type: "any" }, values.get(name), rest.split("|").slice(1)];
    if (!isPresent(value)) throw new ValidationError(name, "is required, but has no value");
    const text = holeText(name, rule, value, filters);
    const isText = ["string", "any"].includes(rule.type) && /^(\|lower|\|upper)*$/.test(rest);
    if (isKey && isText && !rule.freeText && part !== template) checkDelimiter(name, value, text);
    return text;
  });
}

/** A binary key holds its binary attributes as they are, and all else as UTF-8. */
function renderBytes(template: string, rules: AttributeRules, values: Values): Uint8Array {
  render(template, rules, values, true); // For its refusals.
  const pieces = Array.from(template.matchAll(/\{\{|\}\}|\{[^{}]+\}|[^{}]+/g), ([piece]) => {
    const name = bareHoleIn(piece);
    return (name !== undefined && values.get(name)?.B) || utf8(render(piece, rules, values));
  });
  return Uint8Array.from(pieces.flatMap((bytes) => Array.from(bytes)));
}

function renderKey(
  table: TableSpec,
  key: string,
  template: string,
  rules: AttributeRules,
  values: Values,
): AttributeValue {
  const type = own(table.keys, key);
  if (type === undefined) throw new ValidationError(key, `is not a key of ${table.name}`);
  if (type === "B") return { B: renderBytes(template, rules, values) }; // needs: binaryKey
  if (type === "N") return encodeNumber(key, render(template, rules, values, true)); // needs: numberKey
  return { S: render(template, rules, values, true) };
}

/** What a computed text, or a piece of a key, stands for. */
function fromText(rule: AttributeRule | undefined, text: string): AttributeValue {
  if (!rule || rule.type === "string" || rule.type === "any") return { S: text };
  const word = text.trim();
  if (rule.type === "binary") return fromBase64(word); // needs: binary
  if (rule.type === "boolean" && /^(true|false)$/i.test(word)) return { BOOL: /^t/i.test(word) }; // needs: boolean
  const number = ["integer", "number", "timestamp"].includes(rule.type) && normalNumber(word);
  return number ? { N: number } : { S: word };
}
