#!/usr/bin/env python3
"""Measures the checked calls per second of `fctd refute Integer`. Needs a JDK and a Unix.

The times are those of the whole command, with javac, the JVM and Z3. Exits with 1 if the target is missed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TARGET_CALLS_PER_SECOND = 5000


@dataclass(frozen=True)
class Run:
    calls: int
    wall_seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        return (
            f"{self.calls} checked calls: {self.calls / self.wall_seconds:.0f}/s in {self.wall_seconds:.2f} s wall, "
            f"{self.calls / self.cpu_seconds:.0f}/s in {self.cpu_seconds:.2f} s CPU"
        )


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(binary: str, calls: int) -> Run:
    command = [binary, "refute", "Integer", "--calls", str(calls), "--jobs", "1", "--no-cache", "--format", "json"]
    with tempfile.TemporaryDirectory(prefix="fctd-bench-") as folder:
        wall, cpu = time.perf_counter(), children_cpu_seconds()
        done = subprocess.run([*command, "-C", folder], stdout=subprocess.PIPE, check=False)
        wall, cpu = time.perf_counter() - wall, children_cpu_seconds() - cpu
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}")
    return Run(json.loads(done.stdout)["stats"]["checked_calls"], wall, cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fctd", default=str(Path(__file__).parent.parent / "target/release/fctd"), help="the binary")
    parser.add_argument("--calls", type=int, default=1000, help="for each method")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.calls < 1 or arguments.runs < 1:
        parser.error("it takes at least 1 call and 1 run")
    binary = shutil.which(arguments.fctd)
    if binary is None:
        parser.error(f"cannot run {arguments.fctd}; build it with `cargo build --release`, or pass --fctd")
    runs: list[Run] = []
    for _ in range(arguments.runs):
        runs.append(measure(binary, arguments.calls))
        print(runs[-1], flush=True)
    best = max(it.calls / it.wall_seconds for it in runs)
    print(f"fastest: {best:.0f} checked calls per second (target: at least {TARGET_CALLS_PER_SECOND})")
    sys.exit(0 if best >= TARGET_CALLS_PER_SECOND else 1)


if __name__ == "__main__":
    main()
