#!/usr/bin/env python3
"""Measures `fctd utility` beside `javac` plus JUnit, on the same files in the same run. Needs Linux, a JDK and JUnit 4.

SUITE is a folder of tests, a project with `conformance-tests` in it, a checkout of Apache Harmony, or a library in
Maven's layout. A library is measured at its ceiling: its own bodies stand in for its specs.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HARMONY_TESTS = Path("classlib/modules/luni/src/test/api/common")
HARMONY_SUPPORT = Path("classlib/support/src/test/java")
HARMONY_CLASSES = {
    "lang": "Boolean Byte Short Integer Long Character Math Double String String2 StringBuilder StringBuffer",
    "util": "ArrayList LinkedList Vector Stack HashMap HashSet TreeMap BitSet Arrays PriorityQueue StringTokenizer "
    "Collections",
}
CEILING_STEPS = "2000000"
JARS = "junit4 junit-jupiter-api junit-jupiter-params junit-platform-commons opentest4j apiguardian-api testng"
JUNIT = os.environ.get("JUNIT_CLASSPATH", os.pathsep.join(f"/usr/share/java/{name}.jar" for name in JARS.split()))


@dataclass
class Usage:
    cpu: float
    wall: float
    megabytes: float
    output: str = ""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.cpu + other.cpu, self.wall + other.wall, max(self.megabytes, other.megabytes))


@dataclass
class Suite:
    tests: list[Path]
    support: list[Path] = field(default_factory=list)
    specs: list[Path] = field(default_factory=list)
    source: list[Path] = field(default_factory=list)
    jars: list[Path] = field(default_factory=list)
    # The root of a library, whose tests look for their files from there.
    home: Path | None = None

    def flags(self) -> list[str]:
        keys = {"--tests": self.tests, "--support": self.support, "--specs": self.specs, "--source": self.source}
        keys["--classpath"] = self.jars
        budget = ["--max-steps", CEILING_STEPS] if self.home else []
        return [word for flag, paths in keys.items() for path in paths for word in (flag, str(path))] + budget


def find_suite(folder: Path) -> Suite:
    if (folder / HARMONY_TESTS).is_dir():
        base = folder / HARMONY_TESTS / "org/apache/harmony/luni/tests/java"
        files = [base / part / f"{name}Test.java" for part, names in HARMONY_CLASSES.items() for name in names.split()]
        return Suite(files, [folder / HARMONY_TESTS, folder / HARMONY_SUPPORT])
    if (folder / "src/test/java").is_dir():
        return Suite(sorted((folder / "src/test/java").rglob("*.java")), [folder / "src/main/java"], home=folder)
    if not (folder / "conformance-tests").is_dir():
        return Suite(sorted(folder.rglob("*.java")))
    specs, source = ([folder / name] if (folder / name).is_dir() else [] for name in ("library-specs", "library-src"))
    return Suite(sorted((folder / "conformance-tests").rglob("*.java")), specs=specs, source=source)


def timed(command: list[str], folder: Path) -> Usage:
    """Counts the command's own children too, once it has waited for them."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode(errors="replace")
    if child.returncode not in (0, 1):
        sys.exit(f"{command[0]} ended with {child.returncode}: {' '.join(command[:12])}")
    return Usage(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, text)


def median(runs: list[Usage]) -> Usage:
    cpu, wall = statistics.median(it.cpu for it in runs), statistics.median(it.wall for it in runs)
    return Usage(cpu, wall, max(it.megabytes for it in runs), runs[0].output)


def fctd(binary: str, flags: list[str], folder: Path) -> Usage:
    usage = timed([binary, "utility", "--stats", "--format", "json", *flags], folder)
    if not usage.output:
        sys.exit("fctd gave no result")
    # Its own figure adds the largest of Z3's processes to the main one.
    usage.megabytes = json.loads(usage.output)["stats"]["peak_megabytes"]
    return usage


def stubbed(suite: Suite, scratch: Path) -> list[Path]:
    """Harmony's tests import one class of its implementation, which an empty stand-in lets them compile without."""
    stub = scratch / "stubs/org/apache/harmony/luni/internal/nls/Messages.java"
    stub.parent.mkdir(parents=True, exist_ok=True)
    stub.write_text(
        "package org.apache.harmony.luni.internal.nls;\n"
        "public class Messages { public static String getString(String key, Object... values) { return key; } }\n"
    )
    return [*suite.support, *suite.source, scratch / "stubs"]


def is_test(file: Path, suite: Suite) -> bool:
    """Maven leaves out abstract classes, which JUnit's own runner would count as failures."""
    return "Test" in file.stem and not (suite.home and f"abstract class {file.stem}".encode() in file.read_bytes())


def java(suite: Suite, scratch: Path) -> tuple[Usage, Usage]:
    classes = scratch / "classes"
    shutil.rmtree(classes, ignore_errors=True)
    classes.mkdir()
    path = os.pathsep.join(map(str, stubbed(suite, scratch)))
    resources = [suite.home / f"src/{part}/resources" for part in ("main", "test")] if suite.home else []
    jars = os.pathsep.join([JUNIT, *map(str, suite.jars + resources)])
    encoding = "UTF-8" if suite.home else "ISO-8859-1"
    flags = ["-nowarn", "-encoding", encoding, "-proc:none", "-cp", jars, "-sourcepath", path, "-d", str(classes)]
    compiled = timed(["javac", *flags, *map(str, suite.tests)], scratch)
    wanted = {test.stem for test in suite.tests if is_test(test, suite)}
    found = [it.relative_to(classes).with_suffix("") for it in sorted(classes.rglob("*.class")) if it.stem in wanted]
    if not found:
        sys.exit("javac could not compile the tests")
    names = [".".join(it.parts) for it in found]
    runner = ["java", "-ea", "-cp", f"{jars}{os.pathsep}{classes}", "org.junit.runner.JUnitCore"]
    return compiled, timed([*runner, *names], suite.home or scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", metavar="SUITE", nargs="?", type=Path, default=ROOT)
    parser.add_argument("--fctd", default=str(ROOT / "target/release/fctd"))
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    parser.add_argument("--classpath", nargs="+", type=Path, default=[], metavar="JAR", help="what a library needs")
    options = parser.parse_args()
    suite, binary = find_suite(options.suite.resolve()), os.path.abspath(options.fctd)
    suite.jars = [jar.resolve() for jar in options.classpath]
    if not suite.tests:
        sys.exit(f"found no .java file in {options.suite}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def ours(*flags: str) -> Usage:
            return median([fctd(binary, [*suite.flags(), *flags], scratch) for _ in range(options.runs)])

        theirs = [java(suite, scratch) for _ in range(options.runs)]
        rows = {
            "javac": median([it[0] for it in theirs]),
            "javac plus JUnit": median([it[0] + it[1] for it in theirs]),
            "fctd --no-cache": ours("--no-cache"),
            "fctd --no-cache --jobs 1": ours("--no-cache", "--jobs", "1"),
        }
        fctd(binary, suite.flags(), scratch)
        rows["fctd, nothing changed"] = ours()
    print(f"{'':26}{'CPU s':>8}{'wall s':>8}{'MB':>6}")
    for label, usage in rows.items():
        print(f"{label:26}{usage.cpu:8.3f}{usage.wall:8.3f}{usage.megabytes:6.0f}")
    cold = rows["fctd --no-cache"]
    result: dict[str, Any] = json.loads(cold.output)
    utility, stats = result["utility"], result["stats"]
    print(f"\nutility: {utility['verified']}/{utility['total']}")
    print(
        f"obligations: {stats['obligations']}, to Z3: {stats['solver_obligations']}, queries: {stats['solver_queries']}"
    )
    print(f"CPU time against javac plus JUnit: {cold.cpu / rows['javac plus JUnit'].cpu:.2f}")
    print(f"CPU time against javac alone: {cold.cpu / rows['javac'].cpu:.2f}")
    print(f"wall time against --jobs 1: {cold.wall / rows['fctd --no-cache --jobs 1'].wall:.2f}")
    print(f"nothing changed, against cold: {rows['fctd, nothing changed'].wall / cold.wall:.1%}")


if __name__ == "__main__":
    main()
