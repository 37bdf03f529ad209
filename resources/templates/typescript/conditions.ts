/** Gives a record's attribute in the form in which it compares. */
type Lookup = (name: string) => AttributeValue | undefined;

function valueAt(value: AttributeValue | undefined, ...steps: (string | number)[]): AttributeValue | undefined {
  return steps.reduce((inner, step) => (typeof step === "string" ? own(inner?.M, step) : inner?.L?.[step]), value);
}

function sizeOf(value: AttributeValue | undefined): AttributeValue | undefined {
  const size = (value?.S ?? value?.B ?? membersOf(value) ?? (value?.M && Object.keys(value.M)))?.length;
  return size === undefined ? undefined : { N: String(size) };
}

function isThere(value: AttributeValue | undefined): boolean {
  return value !== undefined;
}

function hasType(value: AttributeValue | undefined, type: AttributeValue | undefined): boolean {
  return value !== undefined && Object.keys(value)[0] === type?.S;
}

/** Two strings or two binary values, as texts to search. */
function searchable(whole: AttributeValue | undefined, part: AttributeValue | undefined) {
  if (whole?.B && part?.B) return { whole: `,${[...whole.B, ""].join()}`, part: `,${[...part.B, ""].join()}` };
  return whole?.S !== undefined && part?.S !== undefined ? { whole: whole.S, part: part.S } : undefined;
}

function beginsWith(whole: AttributeValue | undefined, part: AttributeValue | undefined): boolean {
  const texts = searchable(whole, part);
  return texts !== undefined && texts.whole.startsWith(texts.part);
}

function contains(whole: AttributeValue | undefined, part: AttributeValue | undefined): boolean {
  const texts = searchable(whole, part);
  return texts ? texts.whole.includes(texts.part) : (membersOf(whole) ?? []).some((each) => equals(each, part));
}
