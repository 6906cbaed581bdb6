//! Classes for Jupiter, with every source of rows.

use crate::writer::{FIELDS, Writer};

const GIVE_UP: &str = "Assumptions.assumeTrue(false);";
const IMPORTS: &str = "import static org.junit.jupiter.api.Assertions.*; import java.util.*; import java.util.stream.*; \
    import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;\n";
const SOURCES: &str = "enum Colour { RED, GREEN, BLUE }
    static Stream<Arguments> pairs() { return Stream.of(Arguments.of(3, \"a\"), Arguments.arguments(8, null)); }
    static IntStream range() { return IntStream.range(2, 4); }
    static List<String> words() { return List.of(\"1\", \"22\"); }
    static Object[][] table() { return new Object[][] {{1, \"x\"}, {2, \"\"}}; }
    static int[] numbers() { return new int[] {4, 6}; }
    static Stream<Arguments> none() { return Stream.empty(); }
    static Stream<Named<Integer>> named() { return Stream.of(Named.of(\"one\", 1)); }
    List<Integer> unbound() { return List.of(5); }
    static class Provider implements ArgumentsProvider {
        public Stream<Arguments> provideArguments(org.junit.jupiter.api.extension.ExtensionContext context) {
            return Stream.of(7, 9).map(Arguments::of);
        }
    }\n";
const ROWS: [&str; 24] = [
    "@ValueSource(ints = {1, 2})",
    "@ValueSource(longs = 3)",
    "@ValueSource(strings = {\"4\", \"0x10\"})",
    "@ValueSource(strings = \"RED\")",
    "@ValueSource(chars = 'a')",
    "@NullSource",
    "@NullAndEmptySource @ValueSource(strings = \"b\")",
    "@CsvSource({\"1, a\", \"2,'b, c'\"})",
    "@CsvSource({\"3,\", \"4,''\"})",
    "@CsvSource(value = {\"5| NIL\", \" 6 |x \"}, delimiter = '|', nullValues = \"NIL\")",
    "@CsvSource(value = \"7, y \", ignoreLeadingAndTrailingWhitespace = false)",
    "@CsvSource(textBlock = \"# no row\\n8, z\\n9, 'q'\\n\")",
    "@EnumSource(Colour.class)",
    "@EnumSource(value = Colour.class, names = \"RED\", mode = EnumSource.Mode.EXCLUDE)",
    "@EnumSource(value = Colour.class, names = \"PINK\")",
    "@MethodSource(\"pairs\")",
    "@MethodSource({\"range\", \"numbers\"})",
    "@MethodSource(\"words\")",
    "@MethodSource(\"table\")",
    "@MethodSource(\"none\")",
    "@MethodSource(\"named\")",
    "@MethodSource(\"unbound\")",
    "@ArgumentsSource(Provider.class)",
    "",
];
/// Each with a number that depends on the row.
const PARAMETERS: [(&str, &str); 6] = [
    ("int n", "n"),
    ("long n", "n"),
    ("Object n", "n == null ? 1 : 0"),
    ("String s", "s == null ? 9 : s.length()"),
    ("int n, String s", "n + (s == null ? 9 : s.length())"),
    ("Colour c", "c.ordinal()"),
];

pub fn file(w: &mut Writer, name: &str) -> String {
    // Tests that share an instance see each other's state, which is not what fctd assumes.
    let is_shared = w.one_in(8);
    let variable = if is_shared { "all" } else { "each" };
    let [base, own, inner] = [0, 1, 2].map(|level| members(w, level, is_shared));
    let plain = w.mostly(25, "", &["@Disabled", "abstract"]);
    let mark = if is_shared { "@TestInstance(TestInstance.Lifecycle.PER_CLASS)" } else { plain };
    let constructors = format!("{name}() {{}} {name}(int other) {{}}");
    let constructor = format!("{name}(TestInfo info) {{ {} }}", w.step(variable));
    let constructor = w.mostly(12, "", &[&constructors, &constructor]);
    let kind = w.mostly(3, "@Nested", &["", "@Nested private", "@Nested @Disabled"]);
    let inner = if w.one_in(3) { format!("{kind} class Inner {{\n{inner}}}\n") } else { String::new() };
    let mixin = format!(
        "@BeforeEach default void mixed() {{}} @Test default void shared() {{ assertTrue({}); }}",
        w.condition("1")
    );
    format!(
        "{IMPORTS}interface {name}Mixin {{ {} }}\n\
         abstract class {name}Base implements {name}Mixin {{\n{FIELDS}{SOURCES}{base}}}\n\
         {mark} class {name} extends {name}Base {{\n{constructor}\n{own}{inner}}}\n",
        w.mostly(5, "", &[&mixin]),
    )
}

fn members(w: &mut Writer, level: usize, is_shared: bool) -> String {
    let mut code = String::new();
    for name in w.names("start", if level == 2 { 0 } else { 2 }) {
        let binding = if is_shared { "" } else { "static" };
        code += &format!(
            "{} {binding} void {name}() {{ {} }}\n",
            w.mostly(8, "@BeforeAll", &[""]),
            w.before("all", GIVE_UP)
        );
    }
    for name in w.names("before", if is_shared { 0 } else { 2 }) {
        code += &format!("{} void {name}() {{ {} }}\n", w.mostly(8, "@BeforeEach", &[""]), w.before("each", GIVE_UP));
    }
    for name in w.names("after", if is_shared { 0 } else { 1 }) {
        code += &format!("{} void {name}() {{ {} }}\n", w.mostly(8, "@AfterEach", &[""]), w.after("each"));
    }
    let odd = ["@BeforeEach static void", "@BeforeAll void", "@Test private void", "@Test static void"];
    if w.one_in(20) {
        code += &format!("{} odd{level}() {{}}\n", w.pick(&odd));
    }
    for name in w.names("check", 2) {
        let mark = w.mostly(3, "@Test", &["", "@Test @Disabled", "@RepeatedTest(2)", "@Test @Timeout(90)"]);
        code += &format!("{mark} void {name}() {{ {} }}\n", w.body("all + each", GIVE_UP));
    }
    if level < 2 && !w.one_in(3) {
        let (parameters, value) = PARAMETERS[w.below(PARAMETERS.len())];
        let body = w.body(&format!("all + each + ({value})"), GIVE_UP);
        code += &format!("@ParameterizedTest {} void rows{level}({parameters}) {{ {body} }}\n", w.pick(&ROWS));
    }
    if w.one_in(8) {
        let body = w.body("each + info.getDisplayName().length()", GIVE_UP);
        code +=
            &format!("@Test {} void told{level}(TestInfo info) {{ {body} }}\n", w.pick(&["", "@DisplayName(\"it\")"]));
    }
    if w.one_in(8) {
        let test = format!("DynamicTest.dynamicTest(\"t\", () -> {{ {} }})", w.body("all + each + n", GIVE_UP));
        code +=
            &format!("@TestFactory Stream<DynamicTest> made{level}() {{ return Stream.of(1, 2).map(n -> {test}); }}\n");
    }
    code
}
