/** A record or a parameter breaks a rule of the model. Nothing was written. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  readonly attribute: string;

  constructor(attribute: string, fault: string) {
    super(`${attribute} ${fault}.`);
    this.attribute = attribute;
  }
}

/** An item or a key as DynamoDB's API has it. */
export type DynamoItem = Record<string, AttributeValue>;

type Values = Map<string, AttributeValue>;

/** Never an inherited property, as an attribute may be called `constructor`. */
function own<T>(object: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return object !== undefined && Object.hasOwn(object, name) ? object[name] : undefined;
}

function isPresent(value: AttributeValue | undefined): value is AttributeValue {
  return value !== undefined && !value.NULL;
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** A scalar as text, with binary in base64. */
function textOf(value: AttributeValue | undefined): string | undefined {
  if (value?.B) return btoa(Array.from(value.B, (byte) => String.fromCharCode(byte)).join(""));
  return value?.S ?? value?.N ?? value?.BOOL?.toString();
}

function fromBase64(text: string): AttributeValue {
  const isBase64 = /^(?:[A-Z0-9+/]{4})*(?:[A-Z0-9+/]{2}(?:==)?|[A-Z0-9+/]{3}=?)?$/i.test(text);
  return isBase64 ? { B: Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) } : { S: text };
}

/** The number as DynamoDB writes it, if DynamoDB can hold it. */
function normalNumber(text: string): string | undefined {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const significant = (whole + fraction).replace(/^0+/, "");
  const digits = significant.replace(/0+$/, "");
  const point = significant.length - fraction.length + Number(exponent);
  if (digits === "") return "0";
  if (digits.length > 38 || point < -129 || point > 126) return undefined;
  const minus = sign === "-" ? "-" : "";
  if (point <= 0) return `${minus}0.${"0".repeat(-point)}${digits}`;
  if (point >= digits.length) return minus + digits.padEnd(point, "0");
  return `${minus}${digits.slice(0, point)}.${digits.slice(point)}`;
}

function encodeNumber(name: string, text: string): AttributeValue {
  const number = normalNumber(text);
  if (number === undefined) throw new ValidationError(name, `is ${text}, not a number that DynamoDB can hold`);
  return { N: number };
}

/** The number times 10^170, which makes every DynamoDB number whole. */
function scaled(text: string): bigint {
  const [whole = "", fraction = ""] = (normalNumber(text) ?? text).split(".");
  return BigInt(whole + fraction.padEnd(170, "0"));
}

/** The elements of a list, or the members of a set. */
function membersOf(value: AttributeValue | undefined): AttributeValue[] | undefined {
  if (value?.SS) return value.SS.map((S) => ({ S }));
  if (value?.NS) return value.NS.map((N) => ({ N }));
  return value?.BS?.map((B) => ({ B })) ?? value?.L;
}

function encodeSet(name: string, members: AttributeValue[]): AttributeValue {
  if (members.length === 0) throw new ValidationError(name, "is an empty set, which DynamoDB can't store");
  if (new Set(members.map(textOf)).size === members.length) {
    if (members.every((member) => member.S !== undefined)) return { SS: members.map((member) => member.S) };
    if (members.every((member) => member.N !== undefined)) return { NS: members.map((member) => member.N) };
    if (members.every((member) => member.B !== undefined)) return { BS: members.map((member) => member.B) };
  }
  throw new ValidationError(name, "must hold different members of one type: strings, numbers or binary");
}

function encode(name: string, value: unknown, depth = 0): AttributeValue {
  if (value === null) return { NULL: true };
  if (typeof value === "boolean") return { BOOL: value };
  if (typeof value === "string" && !/\p{Surrogate}/u.test(value)) return { S: value };
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new ValidationError(name, `is ${value}, which may have lost digits. Pass a bigint or a Decimal`);
  }
  if (typeof value === "number" || typeof value === "bigint" || value instanceof Decimal) {
    return encodeNumber(name, String(value));
  }
  if (value instanceof Uint8Array) return { B: value };
  if (value instanceof Set) return encodeSet(name, Array.from(value, (member) => encode(name, member)));
  const nested = (member: unknown): AttributeValue => {
    if (depth >= 31) throw new ValidationError(name, "is nested deeper than DynamoDB's 32 levels");
    return encode(name, member, depth + 1);
  };
  if (Array.isArray(value)) return { L: Array.from(value, nested) };
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new ValidationError(name, `holds ${String(value)}, which DynamoDB can't store`);
  }
  const fields = Object.entries(value as object).filter(([, member]) => member !== undefined);
  return { M: Object.fromEntries(fields.map(([field, member]) => [field, nested(member)])) };
}

function decode(value: AttributeValue): unknown {
  if (value.N !== undefined) {
    const text = normalNumber(value.N) ?? value.N;
    const number = Number(text);
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER && normalNumber(String(number)) === text) return number;
    return text.includes(".") ? new Decimal(text) : BigInt(text);
  }
  if (value.M) return Object.fromEntries(Object.entries(value.M).map(([name, field]) => [name, decode(field)]));
  const members = membersOf(value)?.map(decode);
  if (members) return value.L ? members : new Set(members);
  return value.S ?? value.B ?? value.BOOL ?? null;
}

/** DynamoDB's order: numbers by value, strings by their UTF-8 bytes. NaN where there is none. */
function compare(left: AttributeValue | undefined, right: AttributeValue | undefined): number {
  if (left?.N !== undefined && right?.N !== undefined) return Number(scaled(left.N) - scaled(right.N));
  const [a, b] =
    left?.S !== undefined && right?.S !== undefined ? [utf8(left.S), utf8(right.S)] : [left?.B, right?.B];
  if (!a || !b) return NaN;
  const at = a.findIndex((byte, position) => byte !== b[position]);
  return at < 0 ? a.length - b.length : (a[at] ?? 0) - (b[at] ?? -1);
}

function equals(left: AttributeValue | undefined, right: AttributeValue | undefined): boolean {
  if (!left || !right || Object.keys(left)[0] !== Object.keys(right)[0]) return false;
  if (left.M) {
    const fields = Object.entries(left.M);
    const isShared = ([name, field]: [string, AttributeValue]) => equals(field, own(right.M, name));
    return fields.length === Object.keys(right.M ?? {}).length && fields.every(isShared);
  }
  const [ours, theirs = []] = [membersOf(left), membersOf(right)];
  if (!ours) return left.N !== undefined ? compare(left, right) === 0 : textOf(left) === textOf(right);
  const isShared = (member: AttributeValue, at: number) =>
    left.L ? equals(member, theirs[at]) : theirs.some((other) => equals(member, other));
  return ours.length === theirs.length && ours.every(isShared);
}

/** What DynamoDB's ADD makes of a number or a set. */
function sum(name: string, value: AttributeValue | undefined, more: AttributeValue): AttributeValue {
  if (!isPresent(value)) return more;
  if (value.N && more.N) return encodeNumber(name, `${scaled(value.N) + scaled(more.N)}e-170`);
  const members = [value, more].flatMap((set) => membersOf(set) ?? [{ NULL: true }]);
  return encodeSet(name, [...new Map(members.map((member) => [textOf(member), member])).values()]);
}

/** The bytes that DynamoDB counts for a value. */
function bytesIn(value: AttributeValue): number {
  if (value.N !== undefined) {
    // Digits are stored in pairs, counted outward from the decimal point.
    const [whole = "", fraction = ""] = value.N.replace("-", "").split(".");
    const paired = "0".repeat(whole.length % 2) + whole + fraction + "0".repeat(fraction.length % 2);
    return paired.replace(/^(00)+/, "").replace(/(00)+$/, "").length / 2 + (value.N.startsWith("-") ? 2 : 1);
  }
  const members = value.M ? Object.values(value.M) : membersOf(value);
  if (!members) return value.S !== undefined ? utf8(value.S).length : (value.B?.length ?? 1);
  const overhead = value.M || value.L ? 3 + members.length + utf8(Object.keys(value.M ?? {}).join("")).length : 0;
  return members.reduce((bytes, member) => bytes + bytesIn(member), overhead);
}
