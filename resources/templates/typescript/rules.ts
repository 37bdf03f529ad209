interface AttributeRule {
  type: string;
  optional?: boolean;
  /** Present exactly when this other attribute is. */
  presentWith?: string; // needs: presentWith
  values?: unknown[]; // needs: values
  min?: unknown; // needs: min max
  max?: unknown; // needs: min max
  maxLength?: number; // needs: maxLength
  /** A timestamp's form in keys, if not 2026-03-31T09:15:00.000Z. */
  format?: "seconds" | "zoneless" | "epochSeconds" | "epochMillis"; // needs: timestamp
  /** May hold the delimiter. */
  freeText?: boolean;
  ignoreCase?: boolean; // needs: ignoreCase
  /** False if the item has it only inside other attributes. */
  stored?: boolean;
  /** Named like a key or the type attribute, so it must have that one's value. */
  reserved?: boolean;
  /** Computes it from other attributes. */
  template?: string; // needs: computed
  default?: unknown; // needs: default
  generate?: () => unknown; // needs: generate
}

type AttributeRules = Record<string, AttributeRule>;

/** Each run is a first and a last character, the step between them, and the distance to the other case. */
function mapCase(text: string, runs: number[][]): string {
  return Array.from(text, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [first = 0, , step = 1, distance = 0] = runs.find(([, last = 0]) => code <= last) ?? [];
    return code >= first && (code - first) % step === 0 ? String.fromCodePoint(code + distance) : character;
  }).join("");
}

/** Unicode's simple mapping, fixed here so that keys stay the same under any version of JavaScript. */
const LOWER_CASE = [[65, 90, 1, 32]]; // insert: lowerCase

/** Unicode's simple mapping, fixed here so that keys stay the same under any version of JavaScript. */
const UPPER_CASE = [[97, 122, 1, -32]]; // insert: upperCase

/** Milliseconds since 1970, or NaN for a day that is not on the calendar. */
function startOfDay(date: string): number {
  const millis = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(`${date}T00:00:00Z`) : NaN;
  return !Number.isNaN(millis) && new Date(millis).toISOString().startsWith(date) ? millis : NaN;
}

const ISO_TIMESTAMP =
  /^(.{10})[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?(?:Z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?$/i;

/** Milliseconds since 1970, and the nanoseconds beyond them. With no zone, a time is in UTC. */
function instantOf(rule: AttributeRule, value: AttributeValue): { millis: number; nanos: number } | undefined {
  let [millis, nanos] = [NaN, 0];
  const match = ISO_TIMESTAMP.exec(value.S ?? "");
  if (match) {
    const [, date = "", hour, minute, second = 0, fraction = "", sign, zoneHour = 0, zoneMinute = 0] = match;
    const zone = (sign === "-" ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute));
    const seconds = (Number(hour) * 60 + Number(minute) - zone) * 60 + Number(second);
    const digits = fraction.padEnd(9, "0");
    millis = startOfDay(date) + seconds * 1000 + Number(digits.slice(0, 3));
    nanos = Number(digits.slice(3, 9)) | Number(/[1-9]/.test(digits.slice(9)));
  }
  if (rule.format?.startsWith("epoch") && /^-?\d+$/.test(value.N ?? "")) { // needs: format
    millis = Number(value.N) * (rule.format === "epochSeconds" ? 1000 : 1);
  }
  const isInYears0To9999 = millis >= -62_167_219_200_000 && millis < 253_402_300_800_000;
  return isInYears0To9999 ? { millis, nanos } : undefined;
}

/** The form in which values compare: an instant for a timestamp, lower case where case is ignored. */
function comparable(rule: AttributeRule | undefined, value: AttributeValue | undefined) {
  if (!rule || !value) return value; // needs: timestamp uuid ignoreCase
  const instant = rule.type === "timestamp" && instantOf(rule, value); // needs: timestamp
  if (instant) { // needs: timestamp
    const finer = instant.nanos === 0 ? "" : String(instant.nanos).padStart(6, "0");
    return { S: new Date(instant.millis).toISOString() + finer };
  }
  if (rule.type === "uuid" && value.S) return { S: value.S.toLowerCase() }; // needs: uuid
  if (rule.ignoreCase && value.S) return { S: mapCase(value.S, LOWER_CASE) }; // needs: ignoreCase
  return value;
}

/** Whether the value is of the rule's type, and that type in words. */
function checkType(rule: AttributeRule, value: AttributeValue): [fits: boolean, wanted: string] {
  switch (rule.type) {
    case "string":
      return [value.S !== undefined, "a string"];
    case "integer": // needs: integer
      return [/^-?\d+$/.test(value.N ?? ""), "a whole number"];
    case "number": // needs: number
      return [value.N !== undefined, "a number"];
    case "boolean": // needs: boolean
      return [value.BOOL !== undefined, "true or false"];
    case "binary": // needs: binary
      return [value.B !== undefined, "bytes"];
    case "date": // needs: date
      return [!Number.isNaN(startOfDay(value.S ?? "")), "a date such as 2026-03-31"];
    case "timestamp": // needs: timestamp
      return [instantOf(rule, value) !== undefined, "a timestamp such as 2026-03-31T09:15:00Z"];
    case "uuid": // needs: uuid
      return [/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value.S ?? ""), "a UUID of 36 characters"];
    case "ulid": // needs: ulid
      return [/^[0-7][\dA-HJKMNP-TV-Z]{25}$/.test(value.S ?? ""), "a ULID of 26 capitals and digits"];
    case "ksuid": // needs: ksuid
      return [
        value.S !== undefined && /^[\dA-Z]{27}$/i.test(value.S) && value.S <= "aWgEPTl1tmebfsQzFP4bxwgy80V",
        "a KSUID of 27 letters and digits",
      ];
    case "list": // needs: list
      return [value.L !== undefined, "a list"];
    case "map": // needs: map
      return [value.M !== undefined, "an object"];
    case "stringSet": // needs: stringSet
      return [value.SS !== undefined, "a set of strings"];
    case "numberSet": // needs: numberSet
      return [value.NS !== undefined, "a set of numbers"];
    case "binarySet": // needs: binarySet
      return [value.BS !== undefined, "a set of bytes"];
    default:
      return [true, "any value"];
  }
}

function lengthOf(value: AttributeValue): number {
  if (value.S !== undefined) return Array.from(value.S).length;
  return (value.B ?? membersOf(value) ?? Object.keys(value.M ?? {})).length;
}

function refusal(name: string, value: AttributeValue, fault: string): ValidationError {
  const shown = value.S !== undefined ? JSON.stringify(value.S) : (textOf(value) ?? "a collection");
  return new ValidationError(name, `is ${shown.length > 60 ? `${shown.slice(0, 59)}…` : shown}, ${fault}`);
}

/** Binary may come as base64 text, and a set as a list. */
function converted(name: string, type: string, value: AttributeValue): AttributeValue {
  if (type === "binary" && value.S !== undefined) return fromBase64(value.S);
  if (!type.endsWith("Set") || !value.L) return value;
  return encodeSet(name, value.L.map((member) => converted(name, type.slice(0, -3), member)));
}

/** The value as it is stored, if it is present and keeps the rule. */
function admit(name: string, rule: AttributeRule, value: AttributeValue | undefined): AttributeValue {
  if (!isPresent(value)) throw new ValidationError(name, "is required, but has no value");
  value = converted(name, rule.type, value); // needs: binary stringSet numberSet binarySet
  const [fits, wanted] = checkType(rule, value);
  if (!fits) throw refusal(name, value, `but must be ${wanted}`);
  const form = comparable(rule, value); // needs: values min max
  const formOf = (other: unknown) => comparable(rule, encode(name, other)); // needs: values min max
  if (rule.values && !rule.values.some((listed) => equals(form, formOf(listed)))) { // needs: values
    throw refusal(name, value, `but must be one of ${rule.values.join(", ")}`);
  }
  if (rule.min !== undefined && compare(form, formOf(rule.min)) < 0) { // needs: min
    throw refusal(name, value, `below its minimum of ${String(rule.min)}`);
  }
  if (rule.max !== undefined && compare(form, formOf(rule.max)) > 0) { // needs: max
    throw refusal(name, value, `above its maximum of ${String(rule.max)}`);
  }
  if (rule.maxLength !== undefined && lengthOf(value) > rule.maxLength) { // needs: maxLength
    throw new ValidationError(name, `has length ${lengthOf(value)}, above its limit of ${rule.maxLength}`);
  }
  return value;
}

/** One property of what the caller passed. */
function argumentOf(given: object, name: string): AttributeValue | undefined {
  const value = own(given as Record<string, unknown>, name);
  return value === undefined ? undefined : encode(name, value);
}

/** The named arguments, each admitted by its rule. An optional one may be left out. */
function admitArguments(rules: AttributeRules, names: string[], given: object): Values {
  const values: Values = new Map();
  for (const name of names) {
    const [rule, value] = [own(rules, name) ?? { type: "any" }, argumentOf(given, name)];
    if (isPresent(value) || !rule.optional) values.set(name, admit(name, rule, value));
  }
  return values;
}

function now(): string {
  return new Date().toISOString();
}

function nowToTheSecond(): string {
  return `${now().slice(0, 19)}Z`;
}

function today(): string {
  return now().slice(0, 10);
}

function nowMillis(): number {
  return Date.now();
}

function nowSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

/** The time, then random bytes, as one number written in `alphabet`. */
function sortableId(time: number, randomBytes: number, alphabet: string, length: number): string {
  const random = crypto.getRandomValues(new Uint8Array(randomBytes));
  let number = random.reduce((bits, byte) => (bits << 8n) | BigInt(byte), BigInt(time));
  let id = "";
  for (const base = BigInt(alphabet.length); id.length < length; number /= base) {
    id = alphabet.charAt(Number(number % base)) + id;
  }
  return id;
}

export function newUuid(): string {
  return crypto.randomUUID();
}

export function newUlid(): string {
  return sortableId(Date.now(), 10, "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 26);
}

export function newKsuid(): string {
  const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  return sortableId(nowSeconds() - 1_400_000_000, 16, alphabet, 27);
}

function nowMillisText(): string {
  return String(nowMillis());
}

function nowSecondsText(): string {
  return String(nowSeconds());
}
