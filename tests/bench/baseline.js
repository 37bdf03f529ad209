// The speed baseline: what a Node programmer would write by hand for this one entity, with no
// library and no validation.
//   node baseline.js transform tickets.jsonl > items.jsonl    records to items
//   node baseline.js rekey tickets.jsonl                      seconds to key and sort both views
const fs = require("fs");

function addKeys(record) {
  record.PK = `Org#${record.orgId}`;
  record.SK = `User#${record.emailAddress}#Ticket#${record.ticketId}`;
  record.GSI1PK = `Status#${record.orgId}#${record.status}`;
  record.GSI1SK = record.openedAt;
  record.Type = "Ticket";
  return record;
}

async function* batchesOfLines(file) {
  let rest = "";
  for await (const chunk of fs.createReadStream(file, "utf8")) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    yield lines;
  }
}

async function transform(file) {
  for await (const lines of batchesOfLines(file)) {
    let out = "";
    for (const line of lines) out += JSON.stringify(addKeys(JSON.parse(line))) + "\n";
    fs.writeFileSync(1, out);
  }
}

async function rekey(file) {
  const records = [];
  for await (const lines of batchesOfLines(file)) for (const line of lines) records.push(JSON.parse(line));
  const order = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
  const start = performance.now();
  const items = records.map(addKeys);
  items.slice().sort((a, b) => order(a.PK, b.PK) || order(a.SK, b.SK));
  items.slice().sort((a, b) => order(a.GSI1PK, b.GSI1PK) || order(a.GSI1SK, b.GSI1SK));
  console.log(((performance.now() - start) / 1000).toFixed(3));
}

({ transform, rekey })[process.argv[2]](process.argv[3]);
