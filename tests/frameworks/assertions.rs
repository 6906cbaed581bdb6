//! One assertion for each test, from `assertions.txt`, on values so few that it often holds and often fails.

use crate::writer::Writer;

const IMPORTS: &str = "import java.util.*; import org.junit.jupiter.api.Test; import static org.hamcrest.Matchers.*;
    import static org.hamcrest.MatcherAssert.assertThat; import static org.assertj.core.api.Assertions.*;
    import static org.assertj.core.api.Assertions.assertThat; import static org.hamcrest.Matchers.not;
    import static org.hamcrest.Matchers.in; import static org.hamcrest.Matchers.allOf;
    import static org.hamcrest.Matchers.anyOf;
    import static org.junit.jupiter.api.Assertions.*; import com.google.common.truth.Truth;\n";

fn value(w: &mut Writer, kind: char) -> String {
    let some = |w: &mut Writer, kind: char, least: usize| {
        (0..least + w.below(3)).map(|_| value(w, kind)).collect::<Vec<_>>().join(", ")
    };
    let choices: &[&str] = match kind {
        'i' => &["0", "1", "2"],
        'j' => &["0L", "1L", "-1L"],
        'z' => &["true", "false"],
        'd' => &["0.0", "-0.0", "1.0", "1.5", "Double.NaN", "Double.POSITIVE_INFINITY"],
        'f' => &["0.0f", "-0.0f", "1.0f", "Float.NaN"],
        't' => &["\"\"", "\"a\"", "\"ab\"", "\"A\"", "\" \""],
        's' => &["\"\"", "\"a\"", "\"ab\"", "\"A\"", "(String) null"],
        'x' => {
            &["(Object) 1", "(Object) 1L", "(Object) \"a\"", "(Object) null", "(Object) new int[] {1}", "(Object) 1.0"]
        }
        'c' => &["String.class", "Number.class", "Integer.class"],
        'e' => &["RuntimeException.class", "IllegalStateException.class", "Error.class"],
        'o' => &["Optional.<Integer>empty()", "Optional.of(1)", "Optional.of(2)"],
        'm' => &["Map.<Integer, Integer>of()", "Map.of(1, 1)", "Map.of(1, 2)", "new HashMap<>(Map.of(0, 1, 1, 2))"],
        'r' => &[
            "() -> {}",
            "() -> { throw new IllegalStateException(\"ab\"); }",
            "() -> { throw new IllegalArgumentException(\"a\", new Error()); }",
            "() -> { throw new IllegalStateException(); }",
        ],
        'v' => return some(w, 'i', 1),
        'l' => return format!("Arrays.<Integer>asList({})", some(w, 'i', 0)),
        'a' => return format!("new int[] {{{}}}", some(w, 'i', 0)),
        'b' => return format!("new Integer[] {{{}}}", some(w, 'i', 0)),
        'g' => return format!("new double[] {{{}}}", value(w, 'd')),
        _ => panic!("no values of kind {kind}"),
    };
    w.pick(choices).to_owned()
}

pub fn file(w: &mut Writer, name: &str) -> String {
    let lines = include_str!("assertions.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    let shapes: Vec<String> = lines
        .flat_map(|line| {
            let (start, ends) = line.split_once(" :: ").unwrap();
            ends.split(" | ").map(move |end| start.replace('…', end))
        })
        .collect();
    let mut tests = String::new();
    for at in 0..50 {
        let mut parts = shapes[w.below(shapes.len())].split('$');
        let mut code = parts.next().unwrap().to_owned();
        for part in parts {
            code += &(value(w, part.chars().next().unwrap()) + &part[1..]);
        }
        tests += &format!("@Test void check{at}() {{ {code}; }}\n");
    }
    format!("{IMPORTS}class {name} {{\n{tests}}}\n")
}
