import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class ValuesTest {
    private final Values values = new Values();
    private final Object key = new Object();
    private final Object other = new Object();

    @Test
    public void seq() {
        values.put(key, "a");
        values.put(other, "b");
        assertSame(other, values.at(1));
    }

    @Test
    public void seqWrong() { //~ contradicted
        values.put(key, "a");
        values.put(other, "b");
        assertSame(other, values.at(0));
    }

    @Test
    public void set() {
        values.put(key, "a");
        values.put(key, "b");
        assertEquals(1, values.distinct());
    }

    @Test
    public void setOfPossibleAliases() { //~ unproved
        values.put(Cases.never(key), "a");
        values.put(key, "b");
        assertEquals(2, values.distinct());
    }

    @Test
    public void map() {
        values.put(key, "a");
        values.put(key, "b");
        assertEquals("b", values.get(key));
    }

    @Test
    public void mapLacksTheKey() { //~ unproved
        values.put(key, "a");
        values.get(other);
    }

    @Test
    public void string() {
        assertEquals("abab", Values.twice("ab"));
    }

    @Test
    public void stringIsNotInterned() { //~ unproved
        assertSame("abab", Values.twice("ab"));
    }

    @Test
    public void bigint() {
        assertTrue(Values.squareOverflows(1L << 32));
    }

    @Test
    public void bigintWrong() { //~ contradicted
        assertTrue(Values.squareOverflows(1L << 31));
    }

    @Test
    public void real() {
        assertTrue(Values.thirdsAreExact(1));
    }

    @Test
    public void realWrong() { //~ contradicted
        assertFalse(Values.thirdsAreExact(1));
    }

    @Test
    public void identical() {
        assertTrue(1 / Values.positiveZero() > 0);
    }

    @Test
    public void floatEqualityLeavesTheSign() { //~ unproved
        assertTrue(1 / Values.zero() > 0);
    }

    @Test
    public void recursiveModelMethod() {
        assertEquals(20, Values.depthOf(20));
    }

    @Test
    public void recursiveModelMethodWrong() { //~ contradicted
        assertEquals(2, Values.depthOf(20));
    }

    @Test
    public void indexOf() {
        values.put(key, "a");
        values.put(other, "b");
        assertEquals(1, values.position(other));
        assertEquals(-1, values.position("a"));
    }

    @Test
    public void indexOfWrong() { //~ contradicted
        values.put(key, "a");
        values.put(other, "b");
        assertEquals(0, values.position(other));
    }

    @Test
    public void indexOfValue() {
        values.put(1000L, "a");
        values.put(1000, "b");
        values.put("text", "c");
        assertEquals(1, values.positionOfValue(1000));
        assertEquals(2, values.positionOfValue(new String("text")));
        assertEquals(-1, values.positionOfValue(key));
    }

    @Test
    public void indexOfValueWrong() { //~ contradicted
        values.put(1000L, "a");
        values.put(1000, "b");
        values.put("text", "c");
        assertEquals(0, values.positionOfValue(1000));
    }

    @Test
    public void shuffled() {
        values.put(key, "a");
        values.put(other, "b");
        Object first = values.drawn(0);
        Object second = values.drawn(1);
        assertTrue(first == key && second == other || first == other && second == key);
    }

    @Test
    public void shuffledHasNoOrder() { //~ unproved
        values.put(key, "a");
        values.put(other, "b");
        assertSame(key, values.drawn(0));
    }

    @Test
    public void rearranged() {
        assertArrayEquals(new int[] {3, 2, 1, 3, 2, 1}, Values.descendingTwice(new int[] {2, 3, 1}));
    }

    @Test
    public void rearrangedWrong() { //~ contradicted
        assertEquals(1, Values.descendingTwice(new int[] {2, 3, 1})[0]);
    }

    @Test
    public void elementType() {
        assertTrue(Values.fits(1, new Number[0]));
    }

    @Test
    public void elementTypeWrong() { //~ contradicted
        assertTrue(Values.fits("a", new Number[0]));
    }

    @Test
    public void invariantFor() {
        assertTrue(Values.sign().value < 2);
    }

    @Test
    public void invariantForSaysNoMore() { //~ unproved
        assertTrue(Values.sign().value < 1);
    }
}
