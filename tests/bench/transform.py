#!/usr/bin/env python3
"""Times `keyloom-cli transform` beside the Node baseline, on input that it makes.

    tests/bench/transform.py build/bin/keyloom-cli [RECORDS]

Exits with 1 if tickets in JSON Lines miss the target for speed, or any input misses that for memory.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
DESK = HERE.parent.parent / "resources/examples/support-desk.keyloom.json"
TARGET_RATIO = 6
TARGET_MEGABYTES = 100
RUNS = 3

# Unlike tickets: filters, a number key, decimals, nested values, a sparse index and a default.
READINGS = {
    "keyloom": 1,
    "tables": [{"name": "Sensors", "partitionKey": "PK", "sortKey": "SK", "indexes": [
        {"name": "Alarms", "partitionKey": "AlarmPK", "sortKey": {"name": "AlarmSK", "type": "N"}}]}],
    "entities": [{
        "name": "Reading",
        "id": "{deviceId}#{sequence}",
        "attributes": {
            "deviceId": "uuid", "sequence": "integer", "takenAt": "timestamp", "temperature": "number",
            "tags": "stringSet", "place": "map", "alarm": {"type": "integer", "optional": True},
            "unit": {"type": "string", "default": "C"}},
        "keys": {"PK": "Device#{deviceId}#{takenAt|month}", "SK": "{sequence|pad:9}",
                 "AlarmPK": "Alarm#{deviceId|shard:8}", "AlarmSK": "{alarm}"}}],
}


@dataclass
class Run:
    seconds: float
    megabytes: float


def run_once(command: list[object], most_status: int = 0) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if not 0 <= os.waitstatus_to_exitcode(status) <= most_status:
        sys.exit(f"{command} failed")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024)


def best_run(command: list[object]) -> Run:
    runs = [run_once(command) for _ in range(RUNS)]
    return Run(min(run.seconds for run in runs), max(run.megabytes for run in runs))


def write_tickets(folder: Path, count: int) -> None:
    with open(folder / "tickets.jsonl", "w", encoding="utf-8") as lines:
        subprocess.run(["node", HERE / "tickets.js", str(count)], stdout=lines, check=True)
    with (open(folder / "tickets.jsonl", encoding="utf-8") as lines,
          open(folder / "tickets.json", "w", encoding="utf-8") as array,
          open(folder / "tickets.csv", "w", encoding="utf-8", newline="") as table):
        rows = csv.writer(table)
        for number, line in enumerate(lines):
            ticket = json.loads(line)
            if number == 0:
                rows.writerow(ticket)
            rows.writerow(ticket.values())
            array.write(("," if number else "[") + line)
        array.write("]")


def main() -> int:
    cli = Path(sys.argv[1]).resolve()
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_tickets(folder, count)
        sensors = folder / "sensors.keyloom.json"
        sensors.write_text(json.dumps(READINGS), encoding="utf-8")
        generated = run_once([cli, "generate", sensors, "--items", count, "-o", folder])
        # Or the disk would still be busy with them.
        os.sync()

        baseline = best_run(["node", HERE / "baseline.js", "transform", folder / "tickets.jsonl"])
        tickets: list[object] = [cli, "transform", DESK, "--entity", "Ticket"]
        main_run = best_run([*tickets, folder / "tickets.jsonl"])
        runs = {
            "tickets, JSON Lines": main_run,
            "tickets to DynamoDB JSON": best_run([*tickets, folder / "tickets.jsonl", "--format", "dynamodb-json"]),
            "tickets, JSON array": best_run([*tickets, folder / "tickets.json"]),
            "tickets, CSV": best_run([*tickets, folder / "tickets.csv"]),
            "readings, JSON Lines": best_run([cli, "transform", sensors, "--entity", "Reading", folder / "Reading.jsonl"]),
        }

    print(f"{count:,} records on {os.cpu_count()} cores; ratios are to Node on tickets in JSON Lines")
    for label, run in {"Node baseline": baseline, **runs, "generating the readings": generated}.items():
        print(f"{label:26} {run.seconds:6.2f} s {baseline.seconds / run.seconds:6.1f}x {run.megabytes:6.0f} MB")
    is_fast = baseline.seconds / main_run.seconds >= TARGET_RATIO
    return 0 if is_fast and all(run.megabytes < TARGET_MEGABYTES for run in runs.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
