#!/usr/bin/env python3
"""Runs clang-tidy on every source file of a finished build, but for those that passed with the same inputs.

    .ci/tidy.py CLANG_TIDY CACHE_FOLDER
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
# This clang-tidy is not the system's, so it must be told where the system's headers are.
ARGUMENTS = ["--quiet", "--extra-arg=--gcc-toolchain=/usr", "--extra-arg=--sysroot=/", "--extra-arg=-w"]


@functools.cache
def digest_of(path: str) -> bytes:
    return hashlib.sha256((BUILD / path).read_bytes()).digest()


def inputs_by_object() -> dict[str, list[str]]:
    listing = subprocess.run(["ninja", "-t", "deps"], cwd=BUILD, capture_output=True, text=True, check=True).stdout
    paragraphs = [paragraph.splitlines() for paragraph in listing.split("\n\n") if paragraph.strip()]
    return {lines[0].split(":")[0]: [line.strip() for line in lines[1:]] for lines in paragraphs}


def main() -> int:
    tidy, cache = sys.argv[1], Path(sys.argv[2])
    cache.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output([tidy, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    inputs = inputs_by_object()

    def passes(entry: dict[str, str]) -> bool:
        words = entry["command"].split()
        output = words[words.index("-o") + 1]
        key = hashlib.sha256(settings + entry["command"].replace(str(ROOT), "").encode())
        for path in inputs.get(output, []):
            key.update(digest_of(path))
        passed = cache / key.hexdigest()
        if passed.exists():
            return True
        result = subprocess.run([tidy, "-p", str(BUILD), *ARGUMENTS, entry["file"]], capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
        elif output in inputs:
            passed.touch()
        return result.returncode == 0

    entries = json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8"))
    sources = {entry["file"]: entry for entry in entries if not Path(entry["file"]).is_relative_to(BUILD)}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, sources.values()))
    print(f"clang-tidy: {results.count(False)} of {len(results)} files have findings")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
