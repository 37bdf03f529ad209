#!/usr/bin/env python3
"""Times `keyloom-cli migrate` beside a parallel-scan script on the AWS SDK for JavaScript.

    tests/bench/migrate.py build/bin/keyloom-cli NODE_MODULES [ITEMS] [CONCURRENCY]

NODE_MODULES holds the packages of tests/tools/package.json. Both backfill two index keys through one mock that
answers after 10 ms, with as many requests in flight and no rate limit. Exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
LATENCY_MILLISECONDS = 10
TARGET_CPU_RATIO = 2
RUNS = 3
NO_LIMIT = 1_000_000_000


@dataclass
class Timing:
    clock: float
    cpu: float


def model(keys: dict[str, str]) -> str:
    indexes = [{"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK"}] if keys else []
    attributes = {"agent": "string", "status": "string", "opened": "timestamp", "priority": "integer"}
    return json.dumps({
        "keyloom": 1,
        "tables": [{"name": "Desk", "partitionKey": "PK", "sortKey": "SK", "indexes": indexes}],
        "entities": [{"name": "Org", "id": "{org}"},
                     {"name": "Ticket", "id": "{id}", "attributes": attributes, "keys": keys}],
        "links": [{"name": "tickets", "parent": "Org", "child": "Ticket"}],
    })


def backfill(command: list[object], environment: dict[str, str], endpoint: str, items: int) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    clock = time.perf_counter() - start
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(endpoint) as answer:
        counts = json.load(answer)
    if status != 0 or counts != {"updated": items, "wrong": 0}:
        sys.exit(f"{command} failed, or did not update every item: {counts}")
    return Timing(clock, usage.ru_utime + usage.ru_stime)


def compare(cli: Path, modules: Path, items: int, concurrency: int, endpoint: str, folder: Path) -> bool:
    (folder / "old.json").write_text(model({}), encoding="utf-8")
    (folder / "new.json").write_text(model({"GSI1PK": "Agent#{agent}", "GSI1SK": "{status}#{opened}"}), encoding="utf-8")
    environment = {
        "PATH": os.environ["PATH"], "HOME": str(folder), "NODE_PATH": str(modules), "NODE_NO_WARNINGS": "1",
        "AWS_ACCESS_KEY_ID": "dummy", "AWS_SECRET_ACCESS_KEY": "dummy", "AWS_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    commands: dict[str, list[object]] = {
        "AWS SDK for JavaScript": ["node", HERE / "migrate_baseline.js", endpoint, concurrency],
        "keyloom-cli migrate": [cli, "migrate", folder / "old.json", folder / "new.json", "--apply",
                                "--endpoint-url", endpoint, "--concurrency", concurrency,
                                "--write-units", NO_LIMIT, "--read-units", NO_LIMIT],
    }
    # In turns, so that a noisy minute falls on both.
    rounds = [[backfill(command, environment, endpoint, items) for command in commands.values()] for _ in range(RUNS)]
    script, keyloom = (Timing(min(run.clock for run in runs), min(run.cpu for run in runs)) for runs in zip(*rounds))

    print(f"{items:,} items, {concurrency} requests in flight, {LATENCY_MILLISECONDS} ms latency; best of {RUNS}")
    for label, timing in zip(commands, (script, keyloom)):
        print(f"{label:24} {timing.clock:6.2f} s by the clock {timing.cpu:6.2f} CPU s "
              f"{items / timing.cpu:8,.0f} items per CPU second")
    print(f"Keyloom is {script.cpu / keyloom.cpu:.1f}x per CPU second and {script.clock / keyloom.clock:.2f}x by the clock")
    return script.cpu / keyloom.cpu >= TARGET_CPU_RATIO and keyloom.clock <= script.clock


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    cli, modules = (Path(name).resolve() for name in sys.argv[1:3])
    items = int(sys.argv[3]) if len(sys.argv) > 3 else 100_000
    concurrency = int(sys.argv[4]) if len(sys.argv) > 4 else 64
    command = ["node", str(HERE / "migrate_mock.js"), str(items), str(LATENCY_MILLISECONDS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as mock, tempfile.TemporaryDirectory() as name:
        try:
            assert mock.stdout is not None
            endpoint = f"http://127.0.0.1:{int(mock.stdout.readline())}"
            return 0 if compare(cli, modules, items, concurrency, endpoint, Path(name)) else 1
        finally:
            mock.kill()


if __name__ == "__main__":
    sys.exit(main())
