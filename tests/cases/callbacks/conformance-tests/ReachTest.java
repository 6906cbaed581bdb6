import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

/** A call runs only the callbacks that its operands can reach, and all that those do is seen. */
public class ReachTest {
    private int calls;
    private int divisor = 1;

    class Counted {
        public int hashCode() { return calls++ * 0; }
    }

    class Fragile {
        public String toString() { return "" + 1 / divisor; }
    }

    interface Work { void work(); }

    class Counting implements Work {
        public void work() { calls++; }
    }

    /** The clone of an object that has state of the JDK's is not known. */
    static class Copied extends Exception implements Cloneable {
        Object held;

        Copied copy() throws CloneNotSupportedException { return (Copied) clone(); }
    }

    private static Object losingTrackOf(Object it) throws CloneNotSupportedException {
        Copied original = new Copied();
        original.held = it;
        return original.copy().held;
    }

    private static List<Integer> two() { return new ArrayList<>(List.of(2, 1)); }

    @Test
    public void anUnrelatedCallbackDoesNoHarm() {
        List<Runnable> later = new ArrayList<>();
        later.add(() -> fail());
        Map<String, Integer> map = new HashMap<>();
        map.put("k", 1);
        System.out.println("done");
        assertEquals(1, map.size());
    }

    @Test
    public void anUnrelatedCallbackWritesNothing() {
        new ArrayList<>().add(new Counted());
        two().hashCode();
        assertEquals(0, calls);
    }

    @Test
    public void throughAListThatWasStoredEarlier() { //~ unproved
        List<Object> inner = new ArrayList<>();
        List<Object> outer = List.of(inner);
        inner.add(new Counted());
        outer.hashCode();
        assertEquals(0, calls);
    }

    @Test
    public void throughTheArrayBehindAList() { //~ unproved
        Object[] array = {"a"};
        List<Object> view = Arrays.asList(array);
        array[0] = new Counted();
        view.hashCode();
        assertEquals(0, calls);
    }

    @Test
    public void throughAnArrayThatAnotherBranchHasHandedOver() { //~ unproved
        Object[] array = {new Counted()};
        if (new Random().nextInt(1000000) == 0) {
            array[0] = null;
            Arrays.hashCode(array);
        }
        Arrays.hashCode(array);
        assertEquals(0, calls);
    }

    @Test
    public void throughAStaticFieldOfTheJdk() { //~ unproved
        System.getProperties().put("reach", "1");
        System.getProperties().put("counted", new Counted());
        calls = 0;
        System.getProperties().hashCode();
        System.getProperties().remove("counted");
        assertEquals(0, calls);
    }

    @Test
    public void aCallbackKeepsWhatItDoesNotWrite() {
        int[] counts = {0};
        int[] others = {0};
        List<Integer> all = two();
        all.sort((a, b) -> {
            counts[0] = 1;
            return a - b;
        });
        assertEquals(0, others[0]);
    }

    @Test
    public void aCallbackMakesAnObjectThatWrites() { //~ unproved
        two().sort((a, b) -> {
            Work work = new Counting();
            work.work();
            return a - b;
        });
        assertEquals(0, calls);
    }

    @Test
    public void aCallbackPassesOnALambda() { //~ unproved
        Comparator<Integer> inner = (a, b) -> calls++ * 0 + a - b;
        two().sort((a, b) -> Objects.compare(a, b, inner));
        assertEquals(0, calls);
    }

    @Test
    public void aCallbackHasTheLibraryFillAnArray() { //~ unproved
        int[] array = {0};
        try {
            two().sort((a, b) -> {
                Arrays.fill(array, 1);
                return a - b;
            });
        } catch (Throwable ignored) { }
        assertEquals(0, array[0]);
    }

    @Test
    public void aCallbackStaysSafe() {
        Object fragile = new Fragile();
        List.of(fragile).toString();
        divisor = 2;
        List.of(fragile).toString();
    }

    @Test
    public void aCallbackTurnsUnsafe() { //~ unproved
        Object fragile = new Fragile();
        List.of(fragile).toString();
        divisor = 0;
        List.of(fragile).toString();
    }

    @Test
    public void aCallbackTurnsUnsafeByItsOwnWrites() { //~ unproved: throws
        Object fragile = new Object() {
            public String toString() { return "" + 1 / divisor--; }
        };
        List.of(fragile, fragile).toString();
    }

    @Test
    public void aCallbackTurnsUnsafeByTheLibrarysState() { //~ unproved
        List<Integer> all = two();
        Object fragile = new Object() {
            public String toString() { return "" + all.get(1); }
        };
        List.of(fragile).toString();
        all.clear();
        List.of(fragile).toString();
    }

    @Test
    public void aComparatorReadsAnotherList() {
        List<Integer> all = new ArrayList<>(List.of(5, 1, 9, 4, 7));
        List<Integer> pivot = new ArrayList<>(List.of(5));
        all.sort(Comparator.comparing(it -> -Math.abs(it - pivot.get(0))));
        assertEquals(List.of(1, 9, 7, 4, 5), all);
    }

    @Test
    public void aComparatorReadsTheListBeingSorted() { //~ unproved: what the call is changing
        List<Integer> all = new ArrayList<>(List.of(5, 1, 9, 4, 7));
        all.sort(Comparator.comparing(it -> -Math.abs(it - all.get(0))));
        assertEquals(List.of(1, 9, 7, 4, 5), all);
    }

    @Test
    public void aComparatorReadsTheArrayBeingSorted() { //~ unproved: what the call is changing
        Integer[] all = {2, 1, 4, 3};
        Arrays.sort(all, (a, b) -> all[0] == 2 ? a - b : b - a);
        assertTrue(all[0] == 1 && all[3] == 4);
    }

    private Iterable<Object> iterable(int step) {
        return () -> new Iterator<>() {
            public boolean hasNext() { return false; }
            public Object next() { return 1 / step; }
        };
    }

    @Test
    public void aCallbackMakesAHarmlessIterator() {
        Objects.hashCode(iterable(1));
    }

    @Test
    public void aCallbackMakesAnIteratorThatThrows() { //~ unproved: throws
        new AssertionError(iterable(0));
    }

    @Test
    public void aConstructorCallsAnImpureOverrider() { //~ unproved|contradicted
        new Random(1) {
            public void setSeed(long seed) { throw new IllegalStateException(); }
        };
    }

    @Test
    public void aConstructorCallsAHarmlessOverrider() {
        new Random(1) {
            public void setSeed(long seed) { }
        };
    }

    @Test
    public void anUnknownObjectIsHonest() throws Exception {
        assertNotNull(String.valueOf(losingTrackOf(new Fragile())));
    }

    @Test
    public void anUnknownObjectGivesNull() throws Exception { //~ unproved: `non_null`
        assertNotNull(String.valueOf(losingTrackOf(new Object() {
            public String toString() { return null; }
        })));
    }

    @Test
    public void anUnknownObjectReadsTheTestsState() throws Exception { //~ unproved
        Object it = losingTrackOf(new Object() {
            public int hashCode() { return calls; }
        });
        int before = Objects.hashCode(it);
        calls++;
        assertEquals(before, Objects.hashCode(it));
    }

    @Test
    public void anUnknownObjectOverridesAStrictlyPureMethod() throws Exception { //~ unproved
        Object it = losingTrackOf(new ArrayList<Object>() {
            public int size() { return calls++ * 0; }
        });
        calls = 0;
        if (it instanceof ArrayList) {
            ((ArrayList<?>) it).size();
        }
        assertEquals(0, calls);
    }

    @Test
    public void anElementAtAnUnknownIndexHasEffects() { //~ unproved|contradicted
        Object[] all = {new Counted(), new Counted(), new Counted()};
        all[new Random().nextInt(3)].hashCode();
        assertEquals(0, calls);
    }

    @Test
    public void aForgottenFieldStillHoldsACallback() { //~ unproved
        Copied holder = new Copied();
        holder.held = new Counted();
        two().sort((a, b) -> {
            if (a > 5) {
                holder.held = "a";
            }
            return a - b;
        });
        Objects.hashCode(holder.held);
        assertEquals(0, calls);
    }

    @Test
    public void aCloneHasCallbacksToo() throws Exception { //~ unproved
        class Shown extends Copied {
            public int hashCode() { return held == null ? 0 : 1 / (divisor - 1); }
        }
        Copied copy = new Shown().copy();
        copy.held = "a";
        Objects.hashCode(copy);
    }

    @Test
    public void aSetHoldsItself() { //~ limit: may never end
        Set<Object> set = new HashSet<>();
        set.add(set);
        set.contains(set);
    }

    @Test
    public void twoArraysHoldThemselves() { //~ limit: may never end
        Object[] one = {null};
        Object[] other = {null};
        one[0] = one;
        other[0] = other;
        Arrays.deepEquals(one, other);
    }

    @Test
    public void aListHoldsItselfHarmlessly() {
        List<Object> all = new ArrayList<>();
        all.add(all);
        assertEquals("[(this Collection)]", all.toString());
    }
}
