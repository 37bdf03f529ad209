// node tickets.js N > tickets.jsonl
// Writes N Ticket records for resources/examples/support-desk.keyloom.json, the same ones on every run.
const { writeFileSync } = require("fs");

const total = Number(process.argv[2]);
const statuses = ["open", "pending", "solved", "closed"];
const words = "printer login invoice slow broken cannot export update password laptop network refund".split(" ");
let state = 1;
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;

let out = "";
for (let n = 0; n < total; n++) {
  const org = below(2000);
  out += JSON.stringify({
    orgId: `org${org}`,
    emailAddress: `user${below(50)}@org${org}.example`,
    ticketId: `T${String(n).padStart(8, "0")}`,
    status: statuses[below(4)],
    openedAt: new Date(1.7e12 + below(2e9) * 10).toISOString(),
    priority: below(5),
    subject: Array.from({ length: 5 }, () => words[below(words.length)]).join(" "),
  }) + "\n";
  if (out.length > 1 << 20 || n === total - 1) {
    writeFileSync(1, out);
    out = "";
  }
}
