package language;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

/** String literals and concatenation. */
public class StringsTest {
    @Test
    public void leftToRight() {
        int n = 1;
        assertEquals("3a12", n + 2 + "a" + n + 2);
    }

    @Test
    public void leftToRightTwin() { //~ contradicted
        int n = 1;
        assertEquals("12a12", n + 2 + "a" + n + 2);
    }

    @Test
    public void everyPrimitive() {
        char c = 'a';
        assertEquals("a98true1.5-0.0", "" + c + (c + 1) + true + 1.5f + -0.0);
    }

    @Test
    public void everyPrimitiveTwin() { //~ contradicted
        char c = 'a';
        assertEquals("aatrue1.50.0", "" + c + (c + 1) + true + 1.5f + -0.0);
    }

    @Test
    public void scientificNotation() { //~ contradicted|unproved
        double d = 1e7;
        assertEquals("10000000.0", "" + d);
    }

    @Test
    public void nulls() {
        String s = null;
        s += s;
        assertEquals("nullnull", s);
    }

    @Test
    public void nullsTwin() { //~ contradicted
        String s = null;
        s += s;
        assertEquals("null", s);
    }

    @Test
    public void toStringGivesNull() {
        Object o = new Object() { public String toString() { return null; } };
        assertEquals("null", "" + o);
    }

    @Test
    public void toStringGivesNullTwin() { //~ contradicted
        Object o = new Object() { public String toString() { return null; } };
        assertEquals("", "" + o);
    }

    @Test
    public void objectPlusEquals() {
        Object o = 1;
        o += "a";
        assertEquals("1a", o);
    }

    @Test
    public void objectPlusEqualsTwin() { //~ contradicted
        Object o = 1;
        o += "a";
        assertEquals("a", o);
    }

    @Test
    public void escapes() {
        assertEquals("A '7", "\101\s\477");
    }

    @Test
    public void escapesTwin() { //~ contradicted
        assertEquals("A 477", "\101\s\477");
    }

    @Test
    public void unicodeEscapeInName() {
        int \u0061 = 1;
        assertEquals(1, a);
    }

    @Test
    public void unicodeEscapeInNameTwin() { //~ contradicted
        int \u0061 = 1;
        assertEquals(2, a);
    }

    @Test
    public void unicodeEscapeEndsComment() {
        int n = 1;
        // \u000a n = 2;
        assertEquals(2, n);
    }

    @Test
    public void unicodeEscapeEndsCommentTwin() { //~ contradicted
        int n = 1;
        // \u000a n = 2;
        assertEquals(1, n);
    }

    @Test
    public void unicodeEscapeMakesAnEscape() {
        assertEquals("\n", "\u005cn");
    }

    @Test
    public void unicodeEscapeMakesAnEscapeTwin() { //~ contradicted
        assertEquals("\\n", "\u005cn");
    }

    @Test
    public void textBlock() {
        String s = """
            a \
            b\s
              c
            """;
        assertEquals("a b \n  c\n", s);
    }

    @Test
    public void textBlockTwin() { //~ contradicted
        String s = """
            a \
            b\s
              c
            """;
        assertEquals("a b\nc", s);
    }
}
