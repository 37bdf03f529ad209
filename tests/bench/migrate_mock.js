// A light DynamoDB stand-in for the migration benchmark: one table of tickets, and a fixed delay.
//
//     node migrate_mock.js ITEMS DELAY_MILLISECONDS
//
// It prints its port. It checks what each update sets, and GET / gives the counts and starts them again.
"use strict";
const http = require("node:http");
const zlib = require("node:zlib");

const [count, delay] = process.argv.slice(2).map(Number);
const PAGE_BYTES = 1 << 20;
const text = (S) => ({ S });

const items = Array.from({ length: count }, (_, id) => {
  const [org, opened] = [`org${id % 500}`, new Date(1772000000000 + id * 1000).toISOString()];
  return JSON.stringify({
    PK: text(`Org#${org}`), SK: text(`Ticket#${id}`), Type: text("Ticket"), org: text(org), id: text(`${id}`),
    agent: text(`agent${id % 50}`), status: text("open"), opened: text(opened), priority: { N: `${id % 5}` },
    subject: text(`The export of report ${id} stops before its last page`),
  });
});
const keySchema = (hash, range) => [{ AttributeName: hash, KeyType: "HASH" }, { AttributeName: range, KeyType: "RANGE" }];
const table = {
  TableName: "Desk", TableStatus: "ACTIVE", ItemCount: count, BillingModeSummary: { BillingMode: "PAY_PER_REQUEST" },
  KeySchema: keySchema("PK", "SK"),
  AttributeDefinitions: ["PK", "SK", "GSI1PK", "GSI1SK"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
  GlobalSecondaryIndexes: [
    { IndexName: "GSI1", IndexStatus: "ACTIVE", KeySchema: keySchema("GSI1PK", "GSI1SK"), Projection: { ProjectionType: "ALL" } },
  ],
};
const idOf = (key) => Number(key.SK.S.slice("Ticket#".length));
let updated = new Set();
let wrong = 0;

const operations = {
  DescribeTable: () => JSON.stringify({ Table: table }),
  Scan({ Segment = 0, TotalSegments = 1, Limit = Infinity, ExclusiveStartKey }) {
    const page = [];
    let bytes = 0;
    let id = ExclusiveStartKey ? idOf(ExclusiveStartKey) + TotalSegments : Segment;
    for (; id < count && page.length < Limit && bytes < PAGE_BYTES; id += TotalSegments) {
      page.push(items[id]);
      bytes += items[id].length;
    }
    const { PK, SK } = JSON.parse(page.at(-1) ?? "{}");
    const more = id < count ? `,"LastEvaluatedKey":${JSON.stringify({ PK, SK })}` : "";
    return `{"Items":[${page.join(",")}],"Count":${page.length},"ScannedCount":${page.length}${more}}`;
  },
  UpdateItem({ Key, ConditionExpression, ExpressionAttributeValues }) {
    const id = idOf(Key);
    const values = Object.values(ExpressionAttributeValues).map((value) => value.S);
    if (ConditionExpression && values.includes(`Agent#agent${id % 50}`) && values.some((each) => each.startsWith("open#20")))
      updated.add(id);
    else wrong++;
    return "{}";
  },
};

const server = http.createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    if (request.method === "GET") {
      response.end(JSON.stringify({ updated: updated.size, wrong }));
      [updated, wrong] = [new Set(), 0];
      return;
    }
    const operation = operations[request.headers["x-amz-target"]?.split(".")[1]];
    const body = operation ? operation(JSON.parse(Buffer.concat(chunks))) : "{}";
    setTimeout(() => {
      response.writeHead(operation ? 200 : 400, {
        "content-type": "application/x-amz-json-1.0", "content-length": Buffer.byteLength(body), "x-amz-crc32": zlib.crc32(body),
      });
      response.end(body);
    }, delay);
  });
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
