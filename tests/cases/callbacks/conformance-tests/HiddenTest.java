import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

/** What the JVM does out of sight: initialising classes, reflection, and the real classes behind the JDK's views. */
public class HiddenTest {
    static int seed;
    static int started;

    static class Constant { static int value = 7; }

    static class Dependent { static int value = seed; }

    static class Tally { static int calls; }

    enum Plain { ONE, TWO }

    enum Listed { ONE; static { started++; } }

    enum Named { ONE; static { started++; } }

    enum Counted { ONE; int count = values().length; }

    enum Finished { ONE; static int count = values().length; }

    static class Fixed {
        final int value;

        Fixed(int value) { this.value = value; }
    }

    record Pair(Object first, Object second) { }

    static class Angry {
        public boolean equals(Object other) { throw new IllegalStateException(); }
    }

    @Test
    public void aCallbackStartsAClassThatStandsAlone() {
        assertEquals(7, Objects.hashCode(new Object() {
            public int hashCode() { return Constant.value; }
        }));
    }

    @Test
    public void aCallbackStartsAClassThatReadsOtherState() { //~ unproved: initialises a class
        Objects.hashCode(new Object() {
            public int hashCode() { return Dependent.value; }
        });
        seed = 5;
        assertEquals(5, Dependent.value);
    }

    @Test
    public void aCallbackWritesToAClassThatItStarts() { //~ unproved: `assertEquals` may fail
        Objects.hashCode(new Object() {
            public int hashCode() { return Tally.calls++; }
        });
        assertEquals(0, Tally.calls);
    }

    @Test
    public void theConstantsOfAPlainEnum() {
        started = 0;
        Plain.class.getEnumConstants();
        assertEquals(0, started);
    }

    @Test
    public void askingForTheConstantsStartsAnEnum() { //~ contradicted
        started = 0;
        Listed.class.getEnumConstants();
        assertEquals(0, started);
    }

    @Test
    public void askingForAConstantStartsAnEnum() { //~ contradicted
        started = 0;
        try {
            Enum.valueOf(Named.class, "ONE");
        } catch (IllegalArgumentException ignored) { }
        assertEquals(0, started);
    }

    @Test
    public void valuesOnceTheConstantsAreMade() {
        assertEquals(1, Finished.count);
    }

    @Test
    public void valuesWhileTheConstantsAreMade() { //~ contradicted
        assertEquals(1, Counted.ONE.count);
    }

    @Test
    public void reflectionSetsAFinalField() { //~ unproved
        Fixed fixed = new Fixed(1);
        try {
            var field = Fixed.class.getDeclaredField("value");
            field.setAccessible(true);
            field.setInt(fixed, 2);
        } catch (Throwable ignored) { }
        assertEquals(1, fixed.value);
    }

    @Test
    public void serialisationCallsAPrivateMethod() { //~ unproved
        int[] calls = {0};
        class Written implements java.io.Serializable {
            private void writeObject(java.io.ObjectOutputStream out) { calls[0]++; }
        }
        try {
            new java.io.ObjectOutputStream(new java.io.ByteArrayOutputStream()).writeObject(new Written());
        } catch (Throwable ignored) { }
        assertEquals(0, calls[0]);
    }

    @Test
    public void aRecordComparesItsLastComponentFirst() {
        assertFalse(new Pair(new Angry(), "a").equals(new Pair("b", "c")));
    }

    @Test
    public void aRecordsLastComponentThrows() { //~ contradicted
        new Pair("a", new Angry()).equals(new Pair("b", "c"));
    }

    @Test
    public void aViewHasWhatItsModelDeclares() {
        assertTrue(Arrays.asList(1) instanceof RandomAccess);
        assertFalse(Collections.unmodifiableList(new LinkedList<>()) instanceof RandomAccess);
        assertFalse((Object) Arrays.asList(1) instanceof String);
    }

    @Test
    public void aViewMayHaveAnotherSuperclass() { //~ unproved
        assertFalse(Arrays.asList(1) instanceof AbstractList);
    }

    @Test
    public void aViewMayPassAnotherCast() { //~ unproved
        assertThrows(ClassCastException.class, () -> ((AbstractSet<?>) new HashMap<>().keySet()).size());
    }

    @Test
    public void aViewMayBeAnInstanceOfAnotherClass() { //~ unproved
        assertFalse(AbstractSet.class.isInstance(new HashMap<>().keySet()));
    }

    @Test
    public void theIteratorOfAnArrayIsNoListIterator() { //~ unproved
        assertTrue(Arrays.asList(1).iterator() instanceof ListIterator);
    }

    @Test
    public void twoViewsWithOneModelMayDifferInClass() { //~ unproved
        List<Object> all = new ArrayList<>();
        assertSame(Collections.synchronizedList(all).getClass(), Collections.unmodifiableList(all).getClass());
    }
}
