#!/usr/bin/env python3
"""Times `keyloom-cli query --requests` beside dynalite, which it starts on 127.0.0.1, on the same items.

    tests/bench/query.py build/bin/keyloom-cli [ITEMS [QUERIES]]

The target is for the queries alone, on both sides; dynalite gets a sample. Keyloom's whole run is shown too.
Exits with 1 if the answers differ or the target is missed.
"""

import http.client
import json
import random
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from transform import DESK, HERE, best_run

Json = dict[str, Any]
TARGET_RATIO = 50
SAMPLE = 1000
CONNECTIONS = 4
TABLE = "SupportDesk"


def send(port: int, operation: str, requests: list[Json]) -> list[bytes]:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    headers = {
        "Content-Type": "application/x-amz-json-1.0",
        "X-Amz-Target": f"DynamoDB_20120810.{operation}",
        "X-Amz-Date": "20260101T000000Z",
        "Authorization": "AWS4-HMAC-SHA256 Credential=dummy, SignedHeaders=host, Signature=0"}
    bodies = []
    for request in requests:
        connection.request("POST", "/", json.dumps(request).encode(), headers)
        response = connection.getresponse()
        bodies.append(response.read())
        if response.status != 200:
            sys.exit(f"dynalite refused {operation}: {bodies[-1]!r}")
    return bodies


def send_in_parallel(port: int, operation: str, requests: list[Json]) -> list[bytes]:
    size = -(-len(requests) // CONNECTIONS)
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        runs = pool.map(lambda start: send(port, operation, requests[start:start + size]), range(0, len(requests), size))
        return [body for run in runs for body in run]


def wait_for(port: int) -> None:
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    sys.exit("dynalite did not start")


def load(port: int, items: list[Json]) -> None:
    def schema(partition: str, sort: str) -> list[Json]:
        return [{"AttributeName": partition, "KeyType": "HASH"}, {"AttributeName": sort, "KeyType": "RANGE"}]

    send(port, "CreateTable", [{
        "TableName": TABLE, "BillingMode": "PAY_PER_REQUEST", "KeySchema": schema("PK", "SK"),
        "AttributeDefinitions": [{"AttributeName": name, "AttributeType": "S"} for name in ("PK", "SK", "GSI1PK", "GSI1SK")],
        "GlobalSecondaryIndexes": [
            {"IndexName": "GSI1", "KeySchema": schema("GSI1PK", "GSI1SK"), "Projection": {"ProjectionType": "ALL"}}]}])
    time.sleep(0.5)
    send_in_parallel(port, "BatchWriteItem", [
        {"RequestItems": {TABLE: [{"PutRequest": item} for item in items[start:start + 25]]}}
        for start in range(0, len(items), 25)])


def query_for(item: Json, kind: int) -> Json:
    """A user's tickets, the newest with one status, or an organisation's urgent ones."""
    user = item["SK"]["S"].partition("Ticket#")[0]
    return {"TableName": TABLE, **[
        {"KeyConditionExpression": "PK = :p AND begins_with(SK, :s)",
         "ExpressionAttributeValues": {":p": item["PK"], ":s": {"S": user}}},
        {"IndexName": "GSI1", "KeyConditionExpression": "GSI1PK = :p", "ScanIndexForward": False, "Limit": 25,
         "ExpressionAttributeValues": {":p": item["GSI1PK"]}},
        {"KeyConditionExpression": "PK = :p", "FilterExpression": "priority >= :n",
         "ExpressionAttributeValues": {":p": item["PK"], ":n": {"N": "4"}}}][kind % 3]}


def time_dynalite(items: list[Json], queries: list[Json]) -> tuple[float, list[bytes]]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["dynalite", "--host", "127.0.0.1", "--port", str(port), "--createTableMs", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(port)
            load(port, items)
            send_in_parallel(port, "Query", queries[:100])
            start = time.perf_counter()
            answers = send_in_parallel(port, "Query", queries)
            return time.perf_counter() - start, answers
        finally:
            server.kill()


def main() -> int:
    cli = Path(sys.argv[1]).resolve()
    item_count = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
    query_count = int(sys.argv[3]) if len(sys.argv) > 3 else 10_000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Ticket.jsonl").write_bytes(subprocess.check_output(["node", HERE / "tickets.js", str(item_count)]))
        listed = subprocess.check_output([cli, "items", DESK, "--data", folder, "--format", "dynamodb-json"])
        items = [json.loads(line) for line in listed.splitlines()]
        queries = [query_for(item["Item"], i) for i, item in enumerate(random.Random(1).choices(items, k=query_count))]
        calls = folder / "calls"
        calls.write_text("".join(json.dumps({"operation": "Query", "request": each}) + "\n" for each in queries))
        command: list[object] = [cli, "query", DESK, "--data", folder, "--requests", calls]
        our_seconds = best_run(command).seconds
        (folder / "none").touch()
        loading_seconds = best_run([*command[:-1], folder / "none"]).seconds
        ours = subprocess.check_output([str(word) for word in command]).splitlines()
    their_seconds, theirs = time_dynalite(items, queries[:SAMPLE])

    differing = sum(json.loads(one) != json.loads(other) for one, other in zip(ours, theirs))
    our_rate, their_rate = query_count / our_seconds, len(theirs) / their_seconds
    print(f"{item_count:,} items; {differing} of {len(theirs):,} answers differ")
    print(f"dynalite {their_rate:9,.0f} queries a second")
    print(f"Keyloom  {our_rate:9,.0f} queries a second, {our_rate / their_rate:.0f}x ({our_seconds:.2f} s in all)")
    bare_rate = query_count / (our_seconds - loading_seconds)
    print(f"         {bare_rate:9,.0f} leaving out start and load, as dynalite's does, {bare_rate / their_rate:.0f}x")
    return 0 if differing == 0 and bare_rate >= TARGET_RATIO * their_rate else 1


if __name__ == "__main__":
    sys.exit(main())
