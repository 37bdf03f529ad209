#!/usr/bin/env python3
"""Times `keyloom-cli import --no-infer` on one table's items in each form of dump, saving included.

    tests/bench/dumps.py build/bin/keyloom-cli [ITEMS]
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from transform import best_run


def item(number: int) -> dict[str, dict[str, object]]:
    customer = f"c{number // 20:06}"
    day = f"2026-{number % 12 + 1:02}-{number % 28 + 1:02}"
    return {"PK": {"S": f"CUSTOMER#{customer}"}, "SK": {"S": f"ORDER#{number:08}"}, "Type": {"S": "Order"},
            "GSI1PK": {"S": f"DAY#{day}"}, "GSI1SK": {"S": f"ORDER#{number:08}"}, "customerId": {"S": customer},
            "day": {"S": day}, "total": {"N": f"{number * 7919 % 100000 / 100}"}, "paid": {"BOOL": number % 3 == 0}}


def write_dumps(folder: Path, count: int) -> list[Path]:
    lines, packed, scan = folder / "lines.json", folder / "lines.json.gz", folder / "scan.json"
    with (open(lines, "w", encoding="utf-8") as plain, gzip.open(packed, "wt", 6, "utf-8") as zipped,
          open(scan, "w", encoding="utf-8") as response):
        response.write('{"Items": [')
        for number in range(count):
            text = json.dumps(item(number), separators=(",", ":"))
            for each in (plain, zipped):
                each.write(f'{{"Item":{text}}}\n')
            response.write(f"{',' if number else ''}\n{text}")
        response.write(f'], "Count": {count}}}\n')
    return [lines, packed, scan]


def main() -> None:
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    with tempfile.TemporaryDirectory() as name:
        for dump in write_dumps(Path(name), count):
            run = best_run([sys.argv[1], "import", dump, "--no-infer", "-o", f"{dump}.keyloom.json"])
            print(f"{dump.name:14} {dump.stat().st_size / 1e6:6.0f} MB {run.seconds:6.2f} s {run.megabytes:6.0f} MB of memory")


if __name__ == "__main__":
    main()
