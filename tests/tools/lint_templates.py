"""Lints CloudFormation templates with cfn-lint, and prints them as a JSON list, as its parser read them."""

import json
import sys
from pathlib import Path

from cfnlint.api import lint
from cfnlint.decode import cfn_yaml


def main(paths: list[str]) -> int:
    texts = [Path(path).read_text(encoding="utf-8") for path in paths]
    matches = [f"{path}: {match}" for path, text in zip(paths, texts) for match in lint(text, regions=["us-east-1"])]
    print("\n".join(matches), file=sys.stderr)
    json.dump([cfn_yaml.loads(text) for text in texts], sys.stdout)
    return 1 if matches else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
