//! Classes for JUnit 4's runners, with rules.

use crate::writer::{FIELDS, Writer};

const GIVE_UP: &str = "Assume.assumeTrue(false);";
const IMPORTS: &str = "import static org.junit.Assert.*; import java.util.*; import org.junit.*; \
    import org.junit.rules.*; import org.junit.runner.*; import org.junit.runners.*; \
    import org.junit.runners.model.Statement; import org.junit.experimental.runners.Enclosed;\n";

pub fn file(w: &mut Writer, name: &str) -> String {
    let (base, own) = (members(w, 0), members(w, 1));
    let base = format!("abstract class {name}Base {{\n{FIELDS}{base}}}\n");
    if w.one_in(8) {
        let fixture = format!("@BeforeClass public static void outer() {{ {} }}", w.step(&format!("{name}Base.all")));
        return format!(
            "{IMPORTS}{base}@RunWith(Enclosed.class) public class {name} {{\n{fixture}\n\
             public static class Inner extends {name}Base {{\n{own}}}\n}}\n"
        );
    }
    let odd = [format!("{name}() {{}}"), format!("public {name}() {{}} public {name}(int other) {{}}")];
    let (mark, start) = if w.one_in(4) {
        ("@RunWith(Parameterized.class)", parameters(w, name))
    } else {
        (w.mostly(8, "", &["@RunWith(JUnit4.class)", "@Ignore"]), w.mostly(15, "", &[&odd[0], &odd[1]]).to_owned())
    };
    let access = w.mostly(25, "public", &["", "public abstract"]);
    format!("{IMPORTS}{base}{mark} {access} class {name} extends {name}Base {{\n{start}\n{own}}}\n")
}

fn parameters(w: &mut Writer, name: &str) -> String {
    let (one, two) = (w.below(50), w.below(50));
    let rows = match w.below(8) {
        0 => format!("Object[] rows() {{ return new Object[] {{{one}, {two}}}; }}"),
        1 => format!("List<Integer> rows() {{ return Arrays.asList({one}); }}"),
        2 => format!("Object[][] rows() {{ return new Object[][] {{{{{one}, {two}}}}}; }}"),
        3 => "List<String> rows() { return Arrays.asList(\"1\"); }".to_owned(),
        _ => {
            format!("Collection<Object[]> rows() {{ return Arrays.asList(new Object[][] {{{{{one}}}, {{{two}}}}}); }}")
        }
    };
    let taker = if w.one_in(3) {
        "@Parameterized.Parameter public int row; @Before public void take() { each += row; }".to_owned()
    } else {
        format!("public {name}({} row) {{ each = (int) row; }}", w.pick(&["int", "long", "Integer"]))
    };
    let mark = w.mostly(3, "", &["(name = \"{index}: {0}\")"]);
    format!("@Parameterized.Parameters{mark} {} {rows}\n{taker}", w.mostly(12, "public static", &["public", "static"]))
}

fn members(w: &mut Writer, level: usize) -> String {
    let mut code = String::new();
    for name in w.names("start", 2) {
        let mark = w.mostly(8, "@BeforeClass", &[""]);
        code += &format!("{mark} public static void {name}() {{ {} }}\n", w.before("all", GIVE_UP));
    }
    for name in w.names("before", 2) {
        code +=
            &format!("{} public void {name}() {{ {} }}\n", w.mostly(8, "@Before", &[""]), w.before("each", GIVE_UP));
    }
    for name in w.names("after", 1) {
        code += &format!("{} public void {name}() {{ {} }}\n", w.mostly(8, "@After", &[""]), w.after("each"));
    }
    let odd =
        ["@Before void", "@BeforeClass public void", "@Test void", "@Test public static void", "@After private void"];
    if w.one_in(25) {
        code += &format!("{} odd{level}() {{}}\n", w.pick(&odd));
    }
    let expects = w.one_in(6);
    if expects {
        code += &format!("@Rule(order = 9{level}) public ExpectedException thrown = ExpectedException.none();\n");
    }
    if w.one_in(4) {
        code += &rule(w, level);
    }
    for name in w.names("check", 3) {
        let others = ["", "@Test @Ignore", "@Test(expected = IllegalStateException.class)", "@Test(timeout = 90000)"];
        let wishes = ["thrown.expect(RuntimeException.class);", "thrown.expectMessage(\"oo\");", ""];
        let wish = if expects { w.pick(&wishes) } else { "" };
        let mark = w.mostly(3, "@Test", &others);
        code += &format!("{mark} public void {name}() {{ {wish} {} }}\n", w.body("all + each", GIVE_UP));
    }
    code
}

fn rule(w: &mut Writer, level: usize) -> String {
    let wrapper = |inside: String| {
        format!("(inner, about) -> new Statement() {{ public void evaluate() throws Throwable {{ {inside} }} }}")
    };
    let value = match w.below(7) {
        0 => {
            let value = wrapper(format!("{} inner.evaluate();", w.step("all")));
            return format!("@ClassRule(order = {level}) public static TestRule whole{level} = {value};\n");
        }
        1 => wrapper(format!("{} inner.evaluate(); {}", w.step("each"), w.after("each"))),
        2 => wrapper("try { inner.evaluate(); } catch (IllegalStateException forgiven) {}".to_owned()),
        3 => wrapper(String::new()),
        4 => format!("new ExternalResource() {{ protected void before() {{ {} }} }}", w.before("each", GIVE_UP)),
        5 => format!("new Verifier() {{ protected void verify() {{ {} }} }}", w.after("each")),
        _ => "Timeout.seconds(90)".to_owned(),
    };
    let order = w.below(3) * 2 + level;
    format!("@Rule(order = {order}) {} TestRule rule{level} = {value};\n", w.mostly(15, "public", &["private"]))
}
