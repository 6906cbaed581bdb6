//! The clauses that `new` takes from plain Javadoc.

use crate::common::{fctd, json, project, run, verdicts};
use crate::specs;

const SOURCE: &str = "public final class Words {
    /** @return {@code true} if x is negative */
    public static boolean isNegative(int x) { return x < 0; }

    /** @return true if x is positive */
    public static boolean isPositive(int x) { return x >= 0; }

    /**
     * @throws NullPointerException if {@code a} or {@code b} is null
     * @throws IllegalArgumentException if times is less than 1
     */
    public static int weigh(int[] a, int[] b, int times) {
        if (times < 1) throw new IllegalArgumentException();
        return (a.length + b.length) * times;
    }

    /** @throws IllegalStateException if text is null and the moon is full */
    public static void vague(String text) {}
}
";
const TESTS: &str = "import static org.junit.Assert.*;
public class WordsTest {
    @org.junit.Test public void isThrown() { assertThrows(NullPointerException.class, () -> Words.weigh(null, null, 1)); }
    @org.junit.Test public void isEither() { assertThrows(NullPointerException.class, () -> Words.weigh(null, null, 0)); }
    @org.junit.Test public void isTrue() { assertTrue(Words.isNegative(-1)); }
    @org.junit.Test public void isFalse() { assertTrue(Words.isNegative(0)); }
}
";

#[test]
fn plain_sentences_become_clauses_and_others_stay_todos() {
    let folder = project(&[("library-src/Words.java", SOURCE), ("conformance-tests/WordsTest.java", TESTS)]);
    assert_eq!(run(&folder, &["new", "Words", "--blind"]).0, 0);
    let spec = &specs(&folder)["Words.jml"];
    for part in [
        "ensures \\result <==> x < 0;",
        "requires a == null || b == null;",
        "requires times < 1;",
        "requires (* TODO: if text is null and the moon is full *);",
    ] {
        assert!(spec.contains(part), "{part} is not in\n{spec}");
    }
    let found = verdicts(&json(fctd(folder.path()).arg("check")));
    for (name, verdict) in [
        ("WordsTest#isThrown", "verified"),
        ("WordsTest#isEither", "unproved"),
        ("WordsTest#isTrue", "verified"),
        ("WordsTest#isFalse", "contradicted"),
        ("Words#isNegative(int)", "proved"),
        ("Words#isPositive(int)", "refuted"),
        ("Words#weigh(int[],int[],int)", "proved"),
    ] {
        assert_eq!(found[name], verdict, "{name}");
    }
}
