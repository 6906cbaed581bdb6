#!/usr/bin/env python3
"""Follows a page of the docs in a copy of the tutorial's library, with the fctd that is on PATH.

In a `console` block, each `$ ` line is run, and must print the lines below it, where `...` stands for any text. A
`diff` block edits the file that its first line names.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent.parent / "workflows" / "tutorial"
GIT = {"user.name": "tutorial", "user.email": "tutorial@example.invalid"}


def run(block: str, folder: Path) -> int:
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    for command, expected in steps:
        done = subprocess.run(
            ["sh", "-c", command], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
        )
        pattern = ".*".join(re.escape(part) for part in re.split(r"^\.\.\.\n|\.\.\.", expected, flags=re.MULTILINE))
        if done.returncode not in (0, 1) or not re.fullmatch(pattern, done.stdout, re.DOTALL):
            sys.exit(f"`{command}` has ended with {done.returncode}, and printed:\n{done.stdout}")
    return len(steps)


def edit(block: str, folder: Path) -> None:
    heading, *lines = block.splitlines()
    path = folder / heading.removeprefix("--- ")
    old, new = ("".join(line[1:] + "\n" for line in lines if not line.startswith(mark)) for mark in "+-")
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    if text.count(old) != 1:
        sys.exit(f"{path.name} does not have these lines just once:\n{old}\nIt has:\n{text}")
    path.write_text(text.replace(old, new), encoding="utf-8")


def main() -> None:
    page, count = Path(sys.argv[1]).read_text(encoding="utf-8"), 0
    with tempfile.TemporaryDirectory() as work:
        folder = Path(shutil.copytree(LIBRARY, Path(work) / "shop"))
        subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
        for key, value in GIT.items():
            subprocess.run(["git", "config", key, value], cwd=folder, check=True)
        for kind, block in re.findall(r"^```(console|diff)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            if kind == "diff":
                edit(block, folder)
            else:
                count += run(block, folder)
    if count == 0:
        sys.exit("the page has no command")
    print(f"{count} commands print what the page says")


if __name__ == "__main__":
    main()
