#!/usr/bin/env python3
"""Measures how `fctd utility` scales and how soon it answers, on generated projects. Needs Linux and a JDK."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from speed import ROOT, Usage, fctd, median

SPEC = """package lib;

public class Counter{n} {{
    //@ public model int value;

    //@ public normal_behavior ensures value == start;
    public /*@ pure @*/ Counter{n}(int start);

    /*@ public normal_behavior
      @   requires 0 <= step <= 1000 && value < 1000000;
      @   assignable value;
      @   ensures value == \\old(value) + step;
      @ also public exceptional_behavior
      @   requires step < 0;
      @   assignable \\nothing;
      @   signals_only IllegalArgumentException;
      @*/
    public void add(int step);

    //@ public normal_behavior ensures \\result == value;
    public /*@ pure @*/ int get();
}}
"""
TEST = """    @Test public void adds{k}() {{
        Counter{n} counter = new Counter{n}({n});
        counter.add({k});
        assertEquals({n} + {k}, counter.get());
        try {{ counter.add(-1 - {k}); fail(); }} catch (IllegalArgumentException expected) {{}}
    }}
"""
HEAD = "package lib;\nimport static org.junit.Assert.*;\nimport java.util.*;\nimport org.junit.*;\n"
FIXTURE = """public class ArrayListTest {{
    List<Integer> list = new ArrayList<>();
    @Before public void fill() {{ for (int i = 0; i < {size}; i++) list.add(i); }}
    @Test public void reads() {{ for (int i = 0; i < {size}; i++) assertEquals(i, (int) list.get(i)); }}
    @Test public void finds() {{ assertEquals({size} - 1, list.indexOf({size} - 1)); }}
    @Test public void removes() {{ list.remove(0); assertEquals({size} - 1, list.size()); }}
}}
"""
ARRAYS = {
    "an array of a million": "int[] a = new int[1000000]; for (int i = 0; i < a.length; i++) a[i] = i * 31;"
    "assertEquals(999999 * 31, a[999999]);",
    "a sieve to 200,000": "boolean[] out = new boolean[200001]; int count = 0; for (int i = 2; i < out.length; i++)"
    "if (!out[i]) { count++; for (int j = 2 * i; j < out.length; j += i) out[j] = true; } assertEquals(17984, count);",
}
PUTS = (
    "Map<Integer, Integer> m = new HashMap<>(); for (int i = 0; i < {0}; i++) m.put(i, i); assertEquals({0}, m.size());"
)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def library(folder: Path, specs: int, tested: int, tests_each: int) -> Path:
    for n in range(specs):
        write(folder / f"library-specs/lib/Counter{n}.jml", SPEC.format(n=n))
    for n in range(tested):
        tests = "".join(TEST.format(n=n, k=k) for k in range(tests_each))
        write(
            folder / f"conformance-tests/lib/Counter{n}Test.java", f"{HEAD}public class Counter{n}Test {{\n{tests}}}\n"
        )
    return folder


def fixture(folder: Path, size: int) -> Path:
    write(folder / "conformance-tests/lib/ArrayListTest.java", HEAD + FIXTURE.format(size=size))
    return folder


def one_test(folder: Path, body: str, members: str = "") -> Path:
    text = f"{HEAD}public class OneTest {{ {members} @Test public void one() {{ {body} }} }}"
    write(folder / "conformance-tests/lib/OneTest.java", text)
    return folder


def chain(folder: Path, length: int) -> Path:
    link = "static class C{0} extends C{1} {{ int get() {{ return super.get() + 1; }} }}\n"
    classes = "static class C0 { int get() { return 0; } }" + "".join(link.format(n + 1, n) for n in range(length))
    return one_test(folder, f"assertEquals({length}, new C{length}().get());", classes)


def diamonds(folder: Path, levels: int) -> Path:
    level = "interface L{0} extends T{1} {{}} interface R{0} extends T{1} {{}} interface T{0} extends L{0}, R{0} {{}}\n"
    ladder = "".join(level.format(n + 1, n) for n in range(levels))
    ends = f"interface T0 {{ default int get() {{ return 1; }} }} static class Bottom implements T{levels} {{}}"
    return one_test(folder, "assertEquals(1, new Bottom().get());", ladder + ends)


def instructions(binary: str, folder: Path) -> int:
    command = [
        "valgrind",
        "--tool=callgrind",
        "--callgrind-out-file=counts",
        binary,
        "utility",
        "--no-cache",
        "--jobs=1",
    ]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return next(int(it.split()[1]) for it in (folder / "counts").read_text().splitlines() if it.startswith("summary:"))


def measure(binary: str, folder: Path, runs: int = 5) -> Usage:
    usage = median([fctd(binary, ["--no-cache"], folder) for _ in range(runs)])
    utility = json.loads(usage.output)["utility"]
    if utility["verified"] < utility["total"]:
        raise SystemExit(f"only {utility} verify in {folder.name}")
    return usage


def save_to_table(binary: str, folder: Path) -> float:
    """Each save changes a token of Integer's spec, so that its tests are verified anew."""
    shutil.copytree(ROOT / "library-specs", folder / "library-specs")
    shutil.copytree(ROOT / "conformance-tests", folder / "conformance-tests")
    spec, times = folder / "library-specs/java/lang/Integer.jml", []
    original, command = spec.read_text(), [binary, "check", "Integer", "--watch", "--no-bundled-specs"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        assert child.stdout is not None
        lines = iter(child.stdout)
        for save in range(8):
            start = time.perf_counter()
            if save > 0:
                spec.write_text(original.replace("ensures ", f"ensures {save} > 0; ensures ", 1))
            next(line for line in lines if line.startswith("total"))
            times.append(time.perf_counter() - start)
            time.sleep(0.5)
        child.terminate()
    return statistics.median(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fctd", default=str(ROOT / "target/release/fctd"))
    binary = os.path.abspath(parser.parse_args().fctd)
    with tempfile.TemporaryDirectory() as name:
        at = Path(name)
        print(f"one small test: {measure(binary, library(at / 'one', 1, 1, 1), 15).wall * 1000:.0f} ms")
        print(f"from a save to the table, on Integer: {save_to_table(binary, at / 'watch') * 1000:.0f} ms")
        base = measure(binary, library(at / "base", 40, 40, 25)).cpu
        print(f"ten times the tests: {measure(binary, library(at / 'tests', 40, 40, 250)).cpu / base:.1f} times")
        print(f"ten times the specs: {measure(binary, library(at / 'specs', 400, 40, 25)).cpu / base:.2f} times")
        small, large = (measure(binary, fixture(at / f"list{size}", size)).cpu for size in (1000, 10000))
        print(f"a fixture of 10,000 against 1,000: {large / small:.1f} times")
        for number, (label, body) in enumerate(ARRAYS.items()):
            usage = measure(binary, one_test(at / f"array{number}", body), 1)
            print(f"{label}: {usage.cpu:.2f} s, {usage.megabytes:.0f} MB")
        for label, make, sizes in (
            ("overriding classes", chain, (100, 200, 400)),
            ("diamonds", diamonds, (25, 50, 100)),
        ):
            times = [f"{measure(binary, make(at / f'{label}{size}', size), 3).cpu:.2f}" for size in sizes]
            print(f"{sizes} {label}: {', '.join(times)} s")
        if shutil.which("valgrind"):
            few, many = (instructions(binary, one_test(at / f"puts{n}", PUTS.format(n))) for n in (1000, 5000))
            print(f"one put: {(many - few) // 4000} instructions")
        whole = measure(binary, library(at / "large", 2000, 2000, 25), 1)
        print(f"2,000 classes and 50,000 tests: {whole.wall:.1f} s, {whole.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
