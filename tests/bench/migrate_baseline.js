// The benchmark's backfill as a careful engineer would script it on the AWS SDK for JavaScript.
//
//     node migrate_baseline.js ENDPOINT CONCURRENCY
//
// It uses the plain client, which is faster than the document client, and keeps its connections open.
// Eight segments feed one pool of writers, so a page is fetched while others are still being written.
"use strict";
const http = require("node:http");
const { DynamoDBClient, GetItemCommand, UpdateItemCommand, paginateScan } = require("@aws-sdk/client-dynamodb");

const [endpoint, concurrency] = [process.argv[2], Number(process.argv[3])];
const SEGMENTS = 8;
const TableName = "Desk";
const client = new DynamoDBClient({
  endpoint,
  maxAttempts: 10,
  cacheMiddleware: true,
  requestHandler: { httpAgent: new http.Agent({ keepAlive: true, maxSockets: concurrency }) },
});

async function backfill(item) {
  while (item?.Type?.S === "Ticket") {
    const Key = { PK: item.PK, SK: item.SK };
    const partition = `Agent#${item.agent.S}`;
    const sort = `${item.status.S}#${new Date(item.opened.S).toISOString()}`;
    if (item.GSI1PK?.S === partition && item.GSI1SK?.S === sort) return;
    try {
      await client.send(new UpdateItemCommand({
        TableName,
        Key,
        UpdateExpression: "SET GSI1PK = :partition, GSI1SK = :sort",
        ConditionExpression: "attribute_exists(PK) AND #agent = :agent AND #status = :status AND opened = :opened",
        ExpressionAttributeNames: { "#agent": "agent", "#status": "status" },
        ExpressionAttributeValues: {
          ":partition": { S: partition }, ":sort": { S: sort }, ":agent": item.agent, ":status": item.status, ":opened": item.opened,
        },
      }));
      return;
    } catch (error) {
      if (error.name !== "ConditionalCheckFailedException") throw error;
      item = (await client.send(new GetItemCommand({ TableName, Key, ConsistentRead: true }))).Item;
    }
  }
}

let free = concurrency;
const waiting = [];
const acquire = () => (free > 0 ? void free-- : new Promise((resolve) => waiting.push(resolve)));
const release = () => (waiting.length > 0 ? waiting.shift()() : free++);

async function scan(Segment) {
  const request = { TableName, Segment, TotalSegments: SEGMENTS, ConsistentRead: true };
  for await (const page of paginateScan({ client }, request)) {
    for (const item of page.Items) {
      await acquire();
      backfill(item).then(release);
    }
  }
}

for (let segment = 0; segment < SEGMENTS; segment++) scan(segment);
