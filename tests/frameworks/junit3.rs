//! Subclasses of `TestCase`.

use crate::writer::{FIELDS, Writer};

pub fn file(w: &mut Writer, name: &str) -> String {
    let (base, own) = (members(w), members(w));
    let constructor = match w.below(12) {
        0 => format!("public {name}(String name) {{ setName(name); each = name.length(); }}"),
        1 => format!("public {name}() {{ each = 7; }} public {name}(String name) {{ setName(name); each = 9; }}"),
        2 => format!("{name}() {{}}"),
        3 => format!("public {name}(int other) {{}}"),
        _ => String::new(),
    };
    let all = format!("new TestSuite({name}.class)");
    let suite = match w.below(12) {
        0 => format!("return {all};"),
        1 => format!("return new TestSetup({all}) {{ protected void setUp() {{ {} }} }};", w.step("all")),
        2 => format!("TestSuite suite = new TestSuite(); suite.addTestSuite({name}.class); return suite;"),
        3 => "return new TestSuite();".to_owned(),
        4 => format!(
            "TestSuite all = {all}, last = new TestSuite(); last.addTest(all.testAt(all.testCount() - 1)); return last;"
        ),
        _ => String::new(),
    };
    let suite = if suite.is_empty() { suite } else { format!("public static Test suite() {{ {suite} }}") };
    format!(
        "import junit.framework.*; import junit.extensions.*;\n\
         abstract class {name}Base extends TestCase {{\n{FIELDS}{base}}}\n\
         {} class {name} extends {name}Base {{\n{constructor}\n{suite}\n{own}}}\n",
        w.mostly(15, "public", &["", "public abstract"]),
    )
}

fn members(w: &mut Writer) -> String {
    let mut code = String::new();
    let inherited = |w: &mut Writer, name: &str| if w.one_in(5) { String::new() } else { format!("super.{name}();") };
    if w.one_in(2) {
        let (first, own) = (inherited(w, "setUp"), w.before("each", ""));
        code += &format!("protected void setUp() throws Exception {{ {first} {own} }}\n");
    }
    if w.one_in(3) {
        let (first, own) = (inherited(w, "tearDown"), w.after("each"));
        code += &format!("protected void tearDown() throws Exception {{ {first} {own} }}\n");
    }
    for name in ["runBare", "runTest"] {
        if w.one_in(5) {
            let (before, call, after) = (w.step("each"), inherited(w, name), w.after("each"));
            let guarded = format!("try {{ {call} }} catch (IllegalStateException forgiven) {{}}");
            let call = if w.one_in(2) { call } else { guarded };
            code += &format!("public void {name}() throws Throwable {{ {before} {call} {after} }}\n");
        }
    }
    for name in w.names("test", 3) {
        code +=
            &format!("public void {name}() {{ {} }}\n", w.body("all + each", "org.junit.Assume.assumeTrue(false);"));
    }
    let odd = ["private void testOdd", "public static void testOdd", "public void checkOdd", "void testOdd"];
    if w.one_in(5) {
        code += &format!("{}{}() {{ {} }}\n", w.pick(&odd), w.below(10_000), w.body("all", ""));
    }
    code
}
