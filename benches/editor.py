#!/usr/bin/env python3
"""Measures `fctd lsp` on a project: how soon mistakes and test verdicts follow an edit, and whether memory stays flat.

Each SPEC is a `.jml` file of the project. Each edit adds a clause that is new, and then a misspelt one. Needs Linux.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


class Server:
    def __init__(self, project: Path) -> None:
        program = os.environ.get("FCTD", str(ROOT / "target/release/fctd"))
        self.process = subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        capabilities = {"workspace": {"codeLens": {"refreshSupport": True}}}
        self.ask("initialize", {"rootUri": project.as_uri(), "capabilities": capabilities})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def ask(self, method: str, params: dict[str, Any]) -> Any:
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        while "method" in (message := self.receive()):
            pass
        return message["result"]

    def edit(self, uri: str, text: str) -> None:
        self.count += 1
        params = {"textDocument": {"uri": uri, "version": self.count}, "contentChanges": [{"text": text}]}
        self.send({"method": "textDocument/didChange", "params": params})

    def wait_for(self, wanted: str, word: str = "") -> None:
        while (message := self.receive()).get("method") != wanted or word not in json.dumps(message):
            pass

    def wait_for_tests(self, uri: str) -> float:
        """Gives the time at which their verdicts were announced. Lenses are refreshed after each stage."""
        while True:
            seen = time.perf_counter()
            lenses = self.ask("textDocument/codeLens", {"textDocument": {"uri": uri}})
            if not lenses[0]["command"]["title"].startswith("checking"):
                return seen
            self.wait_for("workspace/codeLens/refresh")

    def megabytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) >> 10


def with_clause(text: str, clause: str) -> str:
    return re.sub(r"(normal_behavior\n)", rf"\1      @   requires {clause};\n", text, count=1)


def measure(server: Server, spec: Path, edits: int) -> None:
    uri, text = spec.as_uri(), spec.read_text(encoding="utf-8")
    server.send(
        {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "version": 0, "text": text}}}
    )
    server.wait_for_tests(uri)
    errors, verdicts = [], []
    for number in range(edits):
        start = time.perf_counter()
        server.edit(uri, with_clause(text, f"misspelt{number}"))
        server.wait_for("textDocument/publishDiagnostics", f"misspelt{number}")
        errors.append(time.perf_counter() - start)
        start = time.perf_counter()
        server.edit(uri, with_clause(text, f"{time.time_ns()}L > 0"))
        # The first refresh comes with the mistakes, and the next with the first verdicts.
        server.wait_for("textDocument/publishDiagnostics", f'"version": {server.count}')
        server.wait_for("workspace/codeLens/refresh")
        server.wait_for("workspace/codeLens/refresh")
        verdicts.append(server.wait_for_tests(uri) - start)
    medians = [f"{statistics.median(it) * 1000:6.0f} ms" for it in (errors, verdicts)]
    print(f"{spec.stem:24}{len(text.splitlines()):6} lines  errors {medians[0]}  verdicts {medians[1]}", flush=True)
    server.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": uri}}})


def type_on(server: Server, spec: Path, keystrokes: int) -> None:
    uri, text = spec.as_uri(), spec.read_text(encoding="utf-8")
    server.send(
        {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "version": 0, "text": text}}}
    )
    sizes = []
    for number in range(keystrokes):
        server.edit(uri, with_clause(text, f"misspelt{number}"))
        server.wait_for("textDocument/publishDiagnostics", f"misspelt{number}")
        sizes.append(server.megabytes())
    peaks = [max(sizes[at * keystrokes // 5 : (at + 1) * keystrokes // 5]) for at in range(5)]
    print(f"peak MB in each fifth of {keystrokes} edits:", *peaks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("specs", metavar="SPEC", type=Path, nargs="+")
    parser.add_argument("--edits", type=int, default=7, help="for each median")
    parser.add_argument("--keystrokes", type=int, default=2000, help="for the memory, in the first SPEC")
    options = parser.parse_args()
    server = Server(options.project.resolve())
    try:
        for spec in options.specs:
            measure(server, spec.resolve(), options.edits)
        if options.keystrokes >= 5:
            type_on(server, options.specs[0].resolve(), options.keystrokes)
    finally:
        server.process.kill()


if __name__ == "__main__":
    main()
