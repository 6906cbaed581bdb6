package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.StringJoiner;
import org.junit.Test;

public class StringJoinerTest {
    @Test
    public void startsEmpty() {
        assertEquals("", new StringJoiner(",").toString());
    }

    @Test
    public void joins() {
        assertEquals("a, b", new StringJoiner(", ").add("a").add("b").toString());
    }

    @Test
    public void encloses() {
        assertEquals("[]", new StringJoiner(",", "[", "]").toString());
        assertEquals(3, new StringJoiner(",", "[", "]").add("a").length());
    }

    @Test
    public void countsAnEmptyElement() {
        StringJoiner joiner = new StringJoiner(",").setEmptyValue("none");
        assertEquals("none", joiner.toString());
        assertEquals("", joiner.add("").toString());
    }

    @Test
    public void addsNullAsAWord() {
        assertEquals("null", new StringJoiner(",").add(null).toString());
    }

    @Test
    public void copiesItsArguments() {
        StringBuilder text = new StringBuilder("-");
        StringJoiner joiner = new StringJoiner(text).add(text).add(text);
        text.append('x');
        assertEquals("---", joiner.toString());
    }

    @Test
    public void mergesAsOneElement() {
        StringJoiner other = new StringJoiner("-", "(", ")").add("b").add("c");
        assertEquals("a,b-c", new StringJoiner(",").add("a").merge(other).toString());
    }

    @Test
    public void mergesNothingFromAnEmptyJoiner() {
        assertEquals("a", new StringJoiner(",").add("a").merge(new StringJoiner("-").setEmptyValue("x")).toString());
    }

    @Test
    public void mergesItself() {
        StringJoiner joiner = new StringJoiner(",").add("a");
        assertEquals("a,a", joiner.merge(joiner).toString());
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> new StringJoiner(null));
        assertThrows(NullPointerException.class, () -> new StringJoiner(",").merge(null));
        assertThrows(NullPointerException.class, () -> new StringJoiner(",").setEmptyValue(null));
    }
}
