"""Runs clang-tidy on every file of a compilation database.

A file that has passed is skipped until its text, one of its headers, its flags, the checks or
clang-tidy itself changes.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "sosie" / "tidy"


@cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@cache
def setup_digest() -> bytes:
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    configurations = [ROOT / ".clang-tidy", ROOT / "tests" / ".clang-tidy"]
    return version + b"".join(digest_of(path) for path in configurations)


def key_of(entry: dict[str, str]) -> str:
    """The same for checkouts in different places."""
    words = shlex.split(entry["command"])
    output = words.index("-o")
    del words[output:output + 2]
    rule = subprocess.run(
        [*words, "-M"], cwd=entry["directory"], capture_output=True, text=True, check=True
    ).stdout
    key = hashlib.sha256(setup_digest() + " ".join(words).replace(str(ROOT), "").encode())
    for name in shlex.split(rule.replace("\\\n", " "))[1:]:
        key.update(digest_of(Path(entry["directory"], name)))
    return key.hexdigest()


def passes(entry: dict[str, str], build: Path) -> bool:
    mark = PASSED / key_of(entry)
    if mark.exists():
        return True
    result = subprocess.run(
        [TIDY, "--quiet", "-p", str(build), entry["file"]], capture_output=True, text=True
    )
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    database = Path(sys.argv[1])
    entries = json.loads(database.read_text())
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: passes(entry, database.parent), entries))
    print(f"clang-tidy: {results.count(False)} of {len(results)} files have findings")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
