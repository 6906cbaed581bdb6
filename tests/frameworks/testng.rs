//! Classes for TestNG. Its tests share an instance, so each class has one.

use crate::writer::{FIELDS, Writer};

const GIVE_UP: &str = "throw new org.testng.SkipException(\"no\");";
const MARKS: [&str; 8] = [
    "",
    "@Test(enabled = false)",
    "@Test(invocationCount = 2)",
    "@Test(timeOut = 90000)",
    "@Test(expectedExceptions = IllegalStateException.class)",
    "@Test(expectedExceptions = {IllegalStateException.class, IllegalArgumentException.class})",
    "@Test(expectedExceptions = RuntimeException.class, expectedExceptionsMessageRegExp = \"bo+m\")",
    "@Test(description = \"it\", groups = \"some\")",
];

pub fn file(w: &mut Writer, name: &str) -> String {
    let has_rows = w.one_in(3);
    let test = |w: &mut Writer| {
        if has_rows {
            let body = w.body("all + each + n", GIVE_UP);
            format!("@Test(dataProvider = \"rows\") public void check(int n, String s) {{ {body} }}\n")
        } else {
            format!("{} public void check() {{ {} }}\n", w.mostly(2, "@Test", &MARKS), w.body("all + each", GIVE_UP))
        }
    };
    let mut base = fixtures(w) + &provider(w);
    let mut own = fixtures(w);
    let place = w.below(4);
    if place < 2 {
        base += &test(w);
    }
    if place > 0 {
        own += &test(w);
    }
    format!(
        "import static org.testng.Assert.*; import java.util.*; import org.testng.annotations.*;\n\
         class {name}Home {{ {} abstract static class Base {{\n{FIELDS}{base}}} }}\n\
         public class {name} extends {name}Home.Base {{\n{own}}}\n",
        w.mostly(25, "public", &[""]),
    )
}

fn provider(w: &mut Writer) -> String {
    let rows =
        format!("new Object[][] {{{{{}, \"a\"}}, {{{}, null}}}}", w.below(9), w.mostly(8, "4", &["\"4\"", "4L"]));
    match w.below(3) {
        0 => format!("@DataProvider public Object[][] rows() {{ return {rows}; }}\n"),
        1 => format!("@DataProvider(name = \"rows\") static Object[][] other() {{ return {rows}; }}\n"),
        _ => format!("@DataProvider public Iterator<Object[]> rows() {{ return Arrays.asList({rows}).iterator(); }}\n"),
    }
}

fn fixtures(w: &mut Writer) -> String {
    let mut code = String::new();
    for kind in ["Suite", "Test", "Class", "Method"] {
        // What is `unsupported` stays rare: two of a kind in one class, or a suite's in two classes.
        let most = if w.one_in(60) { 2 } else { usize::from(matches!(kind, "Class" | "Method") || w.one_in(5)) };
        for name in w.names(&format!("before{kind}"), most) {
            let mark = format!("@Before{kind}");
            let body = if w.one_in(3) { w.before("each", GIVE_UP) } else { w.step("each") };
            code += &format!("{} public void {name}() {{ {body} }}\n", w.mostly(8, &mark, &[""]));
        }
    }
    for name in w.names("after", 1) {
        code += &format!("@AfterMethod public void {name}() {{ {} }}\n", w.after("each"));
    }
    code
}
