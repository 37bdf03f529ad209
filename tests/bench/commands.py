#!/usr/bin/env python3
"""Times each command that needs no endpoint on a small, a wide and a long model, and prints a Markdown table.

    tests/bench/commands.py build/bin/keyloom-cli [ITEMS]
"""

import json
import sys
import tempfile
from pathlib import Path

from transform import HERE, run_once

EXAMPLES = HERE.parent.parent / "resources/examples"
WIDE_ENTITIES = 300
LARGEST_JSON = 512 * 2**20
EXPORTS = ["cloudformation", "terraform", "cdk", "create-table", "typescript", "python", "markdown", "html",
           "s3-import", "batch-write", "workbench"]


def wide_model() -> dict[str, object]:
    """Trees of ten entities. Each has a get, a read by an attribute, a put and an update."""
    entities: list[dict[str, object]] = []
    links: list[dict[str, object]] = []
    patterns: list[dict[str, object]] = []
    for number in range(WIDE_ENTITIES):
        name, root = f"Thing{number}", number - number % 10
        identity = list(dict.fromkeys([f"id{root}", f"id{number}"]))
        entities.append({
            "name": name, "id": f"{{id{number}}}", "count": 10_000 if number == root else 200_000,
            "attributes": {"owner": "string", "createdAt": "timestamp", "title": {"type": "string", "mutable": True}},
            "keys": {"GSI1PK": f"{name}#{{owner}}", "GSI1SK": "{createdAt}"}})
        if number != root:
            links.append({"name": f"{name}ByParent", "parent": f"Thing{root}", "child": name})
        patterns += [
            {"name": f"get{name}", "returns": [name], "given": identity, "perMonth": 100_000},
            {"name": f"{name}ByOwner", "returns": [name], "given": ["owner"], "orderBy": "createdAt", "perMonth": 9_000},
            {"name": f"add{name}", "put": name, "perMonth": 5_000},
            {"name": f"edit{name}", "update": name, "given": identity, "sets": ["title"], "perMonth": 5_000}]
    index = {"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK"}
    return {"keyloom": 1, "tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [index]}],
            "entities": entities, "links": links, "patterns": patterns}


def times_of(cli: str, design: dict[str, object], items: int, folder: Path) -> dict[str, float]:
    times: dict[str, float] = {}

    def time(title: str, *arguments: object) -> None:
        times[title] = run_once([cli, *arguments], most_status=1).seconds

    model, other = folder / "model.keyloom.json", folder / "other.keyloom.json"
    model.write_text(json.dumps(design), encoding="utf-8")
    time("generate", "generate", model, "--items", items, "-o", folder / "data")
    samples = {path.stem: f"data/{path.name}" for path in (folder / "data").iterdir()}
    model.write_text(json.dumps(design | {"samples": samples}), encoding="utf-8")
    for command in ["chart", "items", "check", "cost"]:
        time(command, command, model)
    entities = design["entities"]
    assert isinstance(entities, list)
    unkeyed = [{field: value for field, value in entity.items() if field not in ("keys", "when")} for entity in entities]
    brief = design | {"samples": samples, "entities": unkeyed, "tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK"}]}
    other.write_text(json.dumps(brief), encoding="utf-8")
    time("design", "design", other, "-o", folder / "designed.keyloom.json")
    time("diff", "diff", model, folder / "designed.keyloom.json")
    for target in EXPORTS:
        time(f"export {target}", "export", model, "--to", target, "-o", folder / target)
    for source in ["cloudformation", "create-table", "s3-import", "workbench"]:
        if source == "workbench" and (folder / source).stat().st_size > LARGEST_JSON:
            continue
        time(f"import {source}", "import", folder / source, "-o", folder / "imported.keyloom.json")
    return times


def main() -> None:
    cli, items = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    desk = json.loads((EXAMPLES / "support-desk.keyloom.json").read_text(encoding="utf-8"))
    desk["tables"][0]["name"] = "App"
    cases = {"100 items": (desk, 100), f"{WIDE_ENTITIES} entities": (wide_model(), 3_000), f"{items:,} items": (desk, items)}
    columns = []
    for design, count in cases.values():
        with tempfile.TemporaryDirectory() as folder:
            columns.append(times_of(cli, design, count, Path(folder)))
    print(f"| Seconds for | {' | '.join(cases)} |\n|---|{'---|' * len(cases)}")
    for title in columns[0]:
        cells = [f"{column[title]:.2f}" if title in column else "past the limit" for column in columns]
        print(f"| `{title}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
