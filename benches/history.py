#!/usr/bin/env python3
"""Measures `fctd history` against one cold `fctd check`, on a generated repository. Needs Linux and git.

Each commit after the first adds or removes one postcondition of one spec, and no spec ever returns to an earlier
text, so every commit costs new verification. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

MAX_RATIO = 60
# What a result may take: one class at one commit, as a record and then as JSON text.
RESULT_BYTES = 1024
# How far the peaks of two equal runs may lie apart.
NOISE_BYTES = 1 << 20
CLASSES_PER_PACKAGE = 10

SOURCE = Template("""package $package;

public final class $name {
    private final int[] items;
    private int size;

    public $name() { items = new int[$capacity]; }

    public int size() { return size; }

    public boolean isEmpty() { return size == 0; }

    public int room() { return items.length - size; }

    public void push(int item) {
        if (size == items.length) throw new IllegalStateException();
        items[size++] = item;
    }

    public int pop() { return items[--size]; }

    public int get(int index) { return items[index]; }

    public void clear() { size = 0; }

    public static int clamp(int value) { return value < 0 ? 0 : value > $limit ? $limit : value; }
}
""")

SPEC = Template("""package $package;

public final class $name {
    private /*@ spec_public @*/ final int[] items;
    private /*@ spec_public @*/ int size;
    //@ public invariant items.length == $capacity && 0 <= size && size <= $capacity;

    /*@ public normal_behavior
      @   ensures \\fresh(items) && size == 0;
      @*/
    public /*@ pure @*/ $name();

    /*@ public normal_behavior
      @   ensures \\result == size;
      @*/
    public /*@ pure @*/ int size();

    /*@ public normal_behavior
      @   ensures \\result ==> size == 0;
      @   $empty
      @*/
    public /*@ pure @*/ boolean isEmpty();

    /*@ public normal_behavior
      @   ensures \\result >= 0;
      @   $room
      @*/
    public /*@ pure @*/ int room();

    /*@ public normal_behavior
      @   requires size < $capacity;
      @   assignable size, items[size];
      @   ensures size == \\old(size) + 1;
      @   $pushed
      @ also public exceptional_behavior
      @   requires size == $capacity;
      @   assignable \\nothing;
      @   signals_only IllegalStateException;
      @*/
    public void push(int item);

    /*@ public normal_behavior
      @   requires size > 0;
      @   assignable size;
      @   ensures size == \\old(size) - 1;
      @   $popped
      @*/
    public int pop();

    /*@ public normal_behavior
      @   requires 0 <= index && index < size;
      @   $got
      @*/
    public /*@ pure @*/ int get(int index);

    /*@ public normal_behavior
      @   assignable size;
      @   $cleared
      @*/
    public void clear();

    /*@ public normal_behavior
      @   ensures 0 <= \\result && \\result <= $limit;
      @   $kept
      @   $raised
      @*/
    public static /*@ pure @*/ int clamp(int value);
}
""")

# The postconditions that come and go. Some test needs each of them.
CLAUSES = {
    "empty": "size == 0 ==> \\result",
    "room": "\\result == $capacity - size",
    "pushed": "items[size - 1] == item",
    "popped": "\\result == items[size]",
    "got": "\\result == items[index]",
    "cleared": "size == 0",
    "kept": "0 <= value && value <= $limit ==> \\result == value",
    "raised": "value < 0 ==> \\result == 0",
}

TESTS = Template("""package $package;

import static org.junit.Assert.*;

import org.junit.Test;

public class ${name}Test {
    private static $name filled(int count) {
        $name stack = new $name();
        for (int i = 0; i < count; i++) stack.push(3 * i);
        return stack;
    }

    @Test public void startsEmpty() {
        $name stack = new $name();
        assertTrue(stack.isEmpty());
        assertEquals(0, stack.size());
    }

    @Test public void countsItems() {
        $name stack = filled(3);
        assertFalse(stack.isEmpty());
        assertEquals(3, stack.size());
    }

    @Test public void reportsRoom() {
        assertEquals($capacity, filled(0).room());
        assertEquals($capacity - 2, filled(2).room());
    }

    @Test public void popsInReverse() {
        $name stack = filled(3);
        assertEquals(6, stack.pop());
        assertEquals(3, stack.pop());
        assertEquals(1, stack.size());
    }

    @Test public void readsByIndex() {
        $name stack = filled($capacity);
        for (int i = 0; i < $capacity; i++) assertEquals(3 * i, stack.get(i));
    }

    @Test public void refusesWhenFull() {
        $name stack = filled($capacity);
        try {
            stack.push(1);
            fail();
        } catch (IllegalStateException expected) {
            assertEquals($capacity, stack.size());
        }
    }

    @Test public void clears() {
        $name stack = filled(2);
        stack.clear();
        assertEquals(0, stack.size());
    }

    @Test public void keepsValuesInRange() {
        assertEquals(7, $name.clamp(7));
        assertEquals($limit, $name.clamp($limit));
    }

    @Test public void raisesNegativeValues() {
        assertEquals(0, $name.clamp(-1));
        assertEquals(0, $name.clamp(Integer.MIN_VALUE));
    }

    @Test public void movesToAnotherStack() {
        $name from = filled(2);
        $peer to = new $peer();
        to.push(from.pop());
        assertEquals(1, from.size());
        assertEquals(1, to.size());
    }
}
""")


@dataclass
class Run:
    cpu_seconds: float
    peak_bytes: int
    output: Path

    def result(self) -> Any:
        return json.loads(self.output.read_text())


class JavaClass:
    """Its tests also use the first class of its package, so a change to that one reaches the whole package."""

    def __init__(self, index: int, choices: random.Random) -> None:
        self.name = f"Stack{index}"
        self.package = f"part{index // CLASSES_PER_PACKAGE}"
        self.fields = {
            "name": self.name,
            "package": self.package,
            "peer": f"Stack{index - index % CLASSES_PER_PACKAGE}",
            "capacity": str(4 + index % 9),
            "limit": str(100 + index),
        }
        self.clauses = frozenset(choices.sample(list(CLAUSES), len(CLAUSES) // 2))
        self.seen = {self.clauses}

    def files(self) -> dict[str, str]:
        return {
            f"library-src/{self.package}/{self.name}.java": SOURCE.substitute(self.fields),
            f"conformance-tests/{self.package}/{self.name}Test.java": TESTS.substitute(self.fields),
            **self.spec(),
        }

    def spec(self) -> dict[str, str]:
        clauses = {
            key: f"ensures {Template(text).substitute(self.fields)};" if key in self.clauses else ""
            for key, text in CLAUSES.items()
        }
        return {f"library-specs/{self.package}/{self.name}.jml": SPEC.substitute(self.fields | clauses)}

    def change(self, choices: random.Random) -> str:
        """Adds or removes one clause, and returns the commit's subject."""
        unseen = [key for key in CLAUSES if self.clauses ^ {key} not in self.seen]
        if not unseen:
            sys.exit(f"{self.name} has run out of new specs; use fewer commits or more specs")
        key = choices.choice(unseen)
        self.clauses ^= {key}
        self.seen.add(self.clauses)
        return f"{'Add' if key in self.clauses else 'Remove'} the clause '{key}' of {self.name}"


def commits(specs: int, count: int) -> Iterator[tuple[str, dict[str, str]]]:
    choices = random.Random(1)
    classes = [JavaClass(index, choices) for index in range(specs)]
    yield "Add the library", {path: text for it in classes for path, text in it.files().items()}
    for at in range(count - 1):
        if at % specs == 0:
            choices.shuffle(classes)
        changed = classes[at % specs]
        yield changed.change(choices), changed.spec()


def build_repository(folder: Path, specs: int, count: int) -> None:
    def data(text: str) -> str:
        return f"data {len(text.encode())}\n{text}\n"

    stream = []
    for at, (subject, files) in enumerate(commits(specs, count)):
        stream.append(f"commit refs/heads/main\ncommitter bench <> {1_700_000_000 + 3600 * at} +0000\n{data(subject)}")
        stream.extend(f"M 100644 inline {path}\n{data(text)}" for path, text in files.items())
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input="".join(stream).encode(), check=True)
    subprocess.run(["git", "-C", folder, "reset", "--quiet", "--hard"], check=True)


def peak_bytes(pid: int) -> int:
    """Of that process alone. In `ru_maxrss`, a larger Z3 worker would hide its growth."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM:")), 0)


def run(command: list[str], output: Path) -> Run:
    """The CPU time includes that of the Z3 workers."""
    before, peak = os.times(), 0
    with subprocess.Popen([*command, "--format", "json", "--output", str(output)]) as process:
        while process.poll() is None:
            peak = max(peak, peak_bytes(process.pid))
            time.sleep(0.005)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {process.returncode}")
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(seconds, peak, output)


def summary(classes: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
    return [(it["class"], it["utility"], it["correctness"]) for it in classes]


def measure(binary: str, folder: Path, specs: int, count: int, jobs: int) -> bool:
    """Prints the figures, and returns whether they meet the targets."""
    repository = folder / "repository"
    build_repository(repository, specs, count)

    def fctd(cache: str, *arguments: str) -> Run:
        """It is cold the first time that `cache` is named."""
        options = ["-C", str(repository), "--jobs", str(jobs), "--cache-dir", str(folder / cache)]
        return run([binary, *arguments, *options], folder / f"{cache}.json")

    def show(label: str, it: Run) -> None:
        print(f"{label:32}{it.cpu_seconds:8.2f} s CPU{it.peak_bytes / 2**20:8.1f} MiB", flush=True)

    # Even CPU time rises on a busy machine, so the checks are spread over the run, and the fastest one counts.
    checks, cold = [fctd("check", "check")], {}
    head = checks[0].result()
    proved = sum(method["verdict"] == "proved" for it in head["classes"] for method in it["methods"])
    print(f"{specs} specs, {head['utility']['verified']}/{head['utility']['total']} tests verified, {proved} proofs")
    for size in (count // 4, count // 2, count):
        cold[size] = fctd(f"history-{size}", "history", f"HEAD~{count - size}")
        show(f"cold history, {size} commits", cold[size])
        checks.append(fctd(f"check-{size}", "check"))
    checks.sort(key=lambda it: it.cpu_seconds)
    show("cold check, fastest", checks[0])
    show("cold check, slowest", checks[-1])
    history = cold[count].result()
    warm = fctd(f"history-{count}", "history")
    show(f"warm history, {count} commits", warm)

    points = history["commits"]
    if len(points) != count or any(it["error"] for it in points):
        sys.exit("the history has missing or marked commits")
    if warm.result() != history or summary(points[-1]["classes"]) != summary(head["classes"]):
        sys.exit("the cold history, the warm history and the check disagree")
    print(f"{sum(bool(it['changes']) for it in points)} commits gain or lose a test")

    ratio = cold[count].cpu_seconds / checks[0].cpu_seconds
    growth = cold[count].peak_bytes - cold[count // 2].peak_bytes
    allowed = (count - count // 2) * specs * RESULT_BYTES + NOISE_BYTES
    print(f"cold history / cold check: {ratio:.1f} (target: under {MAX_RATIO})")
    print(f"memory added by the second half: {growth / 2**20:.1f} MiB (target: under {allowed / 2**20:.1f})")
    return ratio < MAX_RATIO and growth < allowed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fctd", default=str(Path(__file__).parent.parent / "target/release/fctd"), help="the binary")
    parser.add_argument("--specs", type=int, default=50)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.commits < 4 or arguments.specs < 1:
        parser.error("it takes at least 4 commits and 1 spec")
    binary = shutil.which(arguments.fctd)
    if binary is None:
        parser.error(f"cannot run {arguments.fctd}; build it with `cargo build --release`, or pass --fctd")
    with tempfile.TemporaryDirectory(prefix="fctd-bench-") as folder:
        sys.exit(0 if measure(binary, Path(folder), arguments.specs, arguments.commits, arguments.jobs) else 1)


if __name__ == "__main__":
    main()
