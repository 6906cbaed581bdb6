import static org.junit.Assert.*;

import java.io.*;
import java.util.*;
import org.junit.Test;

/** A method that asks an object for its text or its hash code returns only if that does. */
public class TextTest {
    private static List<String> stale() {
        List<String> list = new ArrayList<>(List.of("a"));
        List<String> view = list.subList(0, 1);
        list.add("b");
        return view;
    }

    private static class Mute {
        @Override
        public String toString() {
            return null;
        }
    }

    @Test
    public void printing() {
        PrintWriter writer = new PrintWriter(new StringWriter());
        writer.print(List.of("a"));
        writer.println(new Mute());
        assertEquals("[a]", new AssertionError(List.of("a")).getMessage());
    }

    @Test
    public void printingAStaleView() { //~ contradicted
        System.out.println(stale());
    }

    @Test
    public void writingAStaleView() { //~ contradicted
        new PrintWriter(new StringWriter()).print(stale());
    }

    @Test
    public void aStaleViewAsAMessage() { //~ unproved
        new AssertionError(stale());
    }

    @Test
    public void printingANullText() { //~ contradicted
        System.out.print(new Mute());
    }

    @Test
    public void fixedLists() {
        assertEquals("[[a]]", Collections.singletonList(List.of("a")).toString());
        assertEquals("[[a]]", Collections.singletonList(List.of("a")).subList(0, 1).toString());
        assertEquals("[[a], b]", Arrays.asList(List.of("a"), "b").toString());
    }

    @Test
    public void aStaleViewInASingleton() { //~ unproved
        Collections.singletonList(stale()).toString();
    }

    @Test
    public void aStaleViewInAnArray() { //~ unproved
        Arrays.asList(stale(), "b").toString();
    }

    @Test
    public void aStaleViewInAPart() { //~ unproved
        Collections.singletonList(stale()).subList(0, 1).hashCode();
    }

    @Test(expected = NullPointerException.class)
    public void aStaleViewBeforeANullMember() { //~ unproved
        Set.of(stale(), "a", null);
    }

    @Test(expected = NullPointerException.class)
    public void aStaleViewBeforeANullValue() { //~ unproved
        Map.of(stale(), "a", "b", null);
    }

    @Test(expected = NullPointerException.class)
    public void aSoundViewBeforeANull() {
        Set.of(new ArrayList<>(List.of("a")).subList(0, 1), "a", null);
    }

    @Test
    public void propertiesThatHoldThemselves() { //~ unproved
        Properties properties = new Properties();
        try {
            properties.compute("self", (key, value) -> properties);
        } catch (Throwable refused) {
            return;
        }
        properties.toString();
    }

    @Test(expected = NullPointerException.class)
    public void anOrderCastsBeforeItCompares() { //~ contradicted
        ((Comparator) Collections.reverseOrder()).compare(new Object(), null);
    }

    @Test
    public void aStaleViewInARange() { //~ unproved
        new TreeMap<>(Map.of("a", stale())).headMap("b").hashCode();
    }

    @Test
    public void aStaleViewAsAProperty() { //~ unproved
        new Properties().get(stale());
    }

    @Test
    public void aBufferTakesAnObject() {
        StringBuffer buffer = new StringBuffer("ab");
        buffer.append(List.of(new StringBuffer("c"))).insert(1, (Object) 7);
        assertEquals("a7b[c]", buffer.toString());
    }

    @Test
    public void aBufferAppendsItself() { //~ unproved
        StringBuffer buffer = new StringBuffer("ab");
        assertEquals("abab", buffer.append((Object) buffer).toString());
    }

    @Test
    public void aBufferInsertsWhatHoldsIt() { //~ unproved
        StringBuffer buffer = new StringBuffer("ab");
        assertEquals("a[ab]b", buffer.insert(1, List.of(buffer)).toString());
    }

    @Test
    public void aBufferAppendsWhatAsksIt() { //~ unproved
        StringBuffer buffer = new StringBuffer("ab");
        buffer.append(new Object() {
            @Override
            public String toString() {
                return buffer.toString().isEmpty() ? "" : "c";
            }
        });
        assertEquals("abc", buffer.toString());
    }

    @Test
    public void aKeyWhoseHashCodeHasEffects() { //~ unsupported|unproved
        new HashSet<Object>().add(new HashMap<String, String>() { });
    }
}
