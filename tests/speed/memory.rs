//! Known data stays small, and a run that outgrows its memory ends as `limit`.

use crate::{assert_named_verdicts, common, measure};

#[test]
fn a_known_array_costs_about_its_own_size() {
    let fill = "int[] a = new int[1000000]; for (int i = 0; i < a.length; i++) a[i] = i * 1103515245;";
    let sieve = "boolean[] out = new boolean[200001]; int count = 0;
        for (int i = 2; i < out.length; i++) { if (out[i]) continue; count++; for (int j = 2 * i; j < out.length; j += i) out[j] = true; }";
    let members = format!(
        "public void testVerifiedFill() {{ {fill} assertEquals(999999 * 1103515245, a[999999]); }}
         public void testContradictedFill() {{ {fill} assertEquals(0, a[999999]); }}
         public void testVerifiedSieve() {{ {sieve} assertEquals(17984, count); }}
         public void testContradictedSieve() {{ {sieve} assertEquals(17985, count); }}"
    );
    assert_named_verdicts(&measure(&members, &["--max-memory", "12"]));
}

#[test]
fn a_long_array_can_be_copied_often_and_read_anywhere() {
    let copies = "int[] a = new int[128], b = new int[128];
        for (int i = 0; i < 3000; i++) { a[i & 127] = i; System.arraycopy(a, 0, b, 0, 128); }";
    let table = "int[] a = new int[30001]; a[5] = 1; int found = a[new java.util.Random().nextInt(30001)];";
    let members = format!(
        "public void testVerifiedCopies() {{ {copies} assertEquals(2944, b[0]); }}
         public void testVerifiedTable() {{ {table} assertTrue(found < 2); }}
         public void testUnprovedTable() {{ {table} assertTrue(found < 1); }}"
    );
    assert_named_verdicts(&measure(&members, &["--max-memory", "60"]));
}

#[test]
fn a_write_in_place_is_not_seen_by_what_looks_back() {
    let start = "int[] a = new int[200]; a[1] = 1; boolean open = Lib.coin();";
    assert_named_verdicts(&measure(
        &format!(
            "public void testVerifiedBranch() {{ {start} if (open) a[1] = 2; assertEquals(open ? 2 : 1, a[1]); }}
             public void testUnprovedBranch() {{ {start} if (open) a[1] = 2; assertEquals(2, a[1]); }}
             public void testVerifiedCopy() {{ {start} int[] b = a.clone(); a[1] = 2; b[2] = 3; assertEquals(1, b[1] + a[2]); }}
             public void testVerifiedExit() {{ {start} out: {{ if (open) break out; a[1] = 5; }} assertEquals(open, a[1] == 1); }}
             public void testVerifiedAlias() {{ {start} int[] b = open ? a : new int[9]; b[1] = 7; a[2] = 0; assertEquals(open, a[1] == 7); }}
             public void testUnprovedAlias() {{ {start} int[] b = open ? a : new int[9]; b[1] = 7; a[2] = 0; assertEquals(1, a[1]); }}"
        ),
        &[],
    ));
}

#[test]
fn a_test_that_needs_too_much_memory_is_a_limit_whatever_the_jobs() {
    let members = "void fill(int count) { for (int i = 0; i < count; i++) (new long[100000])[0] = 1; }
        public void testVerifiedFew() { fill(5); assertTrue(true); }
        public void testLimitMany() { fill(50); assertTrue(true); }";
    for jobs in ["1", "500"] {
        let result = measure(members, &["--max-memory", "20", "--jobs", jobs]);
        assert_named_verdicts(&result);
        assert!(result.to_string().contains("more than the 20 MB of --max-memory"), "{result}");
    }
}

#[test]
fn a_ladder_of_interfaces_is_walked_once() {
    let level = |n: u32| {
        format!(
            "interface L{n} extends T{} {{}} interface R{n} extends T{0} {{}} interface T{n} extends L{n}, R{n} {{}}",
            n - 1
        )
    };
    let ladder: String = (1..=40).map(level).collect();
    let members = format!(
        "interface T0 {{ default int one() {{ return 1; }} }} {ladder} static class Bottom implements T40 {{}}
         public void testVerified() {{ assertEquals(1, new Bottom().one()); }}
         public void testContradicted() {{ assertEquals(2, new Bottom().one()); }}"
    );
    let result = measure(&members, &[]);
    assert_named_verdicts(&result);
    assert_eq!(common::verdicts(&result).len(), 2);
}
