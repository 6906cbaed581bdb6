//! The spec author's loop: `init`, `new`, `explain`, `--watch` and `--blind`.

#[path = "../common/mod.rs"]
mod common;

mod blame;
mod choice;
mod explain;
mod output;
mod proposals;
mod start;
mod watch;

use tempfile::TempDir;

const SOURCE: &str = r"package lib;

import java.util.List;

/** Counts up. */
public class Counter {
    private int secretCount;

    /**
     * Adds to the count.
     *
     * @throws IllegalArgumentException if {@code step}
     *         is negative (that is, below *)
     * @throws ArithmeticException on overflow
     */
    @SuppressWarnings({ })
    public int add(int step) {
        if (step < 0) throw new IllegalArgumentException();
        secretCount += step; // secretRemark
        return secretCount;
    }

    public static int half(int number) {
        int secretHalf = number / 2;
        return number == 7 ? 0 : secretHalf;
    }

    public static <T extends Comparable<? super T>> T first(List<? extends T> all, T... more) throws java.io.IOException {
        return all.get(0);
    }

    private void secretMethod() {}

    public enum Mode { UP, DOWN }

    public interface Listener { void counted(int[] counts); default boolean isOn() { return true; } }
}
";

/// A project with the source of `Counter`, these members in its spec, and these in its test class.
fn counter(spec: &str, tests: &str) -> TempDir {
    let folder = common::project(&[("library-src/lib/Counter.java", SOURCE)]);
    write_spec(&folder, spec);
    let class = format!("package lib;\npublic class CounterTest extends junit.framework.TestCase {{\n{tests}\n}}\n");
    common::write(folder.path(), "conformance-tests/lib/CounterTest.java", class);
    folder
}

fn write_spec(folder: &TempDir, members: &str) {
    common::write(
        folder.path(),
        "library-specs/lib/Counter.jml",
        format!("package lib;\npublic class Counter {{\n{members}\n}}\n"),
    );
}

fn half(clauses: &str) -> String {
    format!("/*@ public behavior {clauses} @*/\npublic static /*@ pure @*/ int half(int number);")
}
