package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.ListIterator;
import org.junit.Test;

public class ArraysTest {
    @Test
    public void listAndArrayShareTheirElements() {
        String[] array = {"a", "b"};
        List<String> list = Arrays.asList(array);
        assertEquals("a", list.set(0, "x"));
        array[1] = "y";
        assertEquals("x", array[0]);
        assertEquals("[x, y]", list.toString());
        assertEquals(Arrays.asList("x", "y"), list);
    }

    @Test
    public void listKeepsItsSize() {
        List<Integer> list = Arrays.asList(1, 2);
        assertThrows(UnsupportedOperationException.class, () -> list.add(3));
        assertThrows(UnsupportedOperationException.class, () -> list.remove(0));
        assertThrows(UnsupportedOperationException.class, () -> list.clear());
        assertThrows(UnsupportedOperationException.class, () -> list.removeIf(x -> x == 2));
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(2));
        assertFalse(list.remove("absent"));
    }

    @Test
    public void listIteratorsAndSublistsWriteThrough() {
        Integer[] array = {4, 3, 2, 1};
        List<Integer> list = Arrays.asList(array);
        ListIterator<Integer> cursor = list.listIterator();
        cursor.set(cursor.next() + 5);
        assertThrows(UnsupportedOperationException.class, () -> cursor.remove());
        list.subList(1, 4).sort(null);
        list.replaceAll(x -> x * 2);
        assertArrayEquals(new Integer[] {18, 2, 4, 6}, array);
    }

    @Test
    public void equalityOfFloatsIsThatOfTheirBoxes() {
        assertTrue(Arrays.equals(new double[] {Double.NaN}, new double[] {Double.NaN}));
        assertFalse(Arrays.equals(new float[] {0.0f}, new float[] {-0.0f}));
        assertTrue(Arrays.equals((int[]) null, null));
        assertTrue(Arrays.equals(new int[] {1, 2, 3}, 1, 3, new int[] {2, 3}, 0, 2));
    }

    @Test
    public void deepMethodsLookInsideNestedArrays() {
        Object[] one = {new int[] {1}, new String[] {"a", null}};
        Object[] other = {new int[] {1}, new String[] {"a", null}};
        assertFalse(Arrays.equals(one, other));
        assertTrue(Arrays.deepEquals(one, other));
        assertEquals(Arrays.deepHashCode(one), Arrays.deepHashCode(other));
        assertEquals("[[1], [a, null]]", Arrays.deepToString(one));
    }

    @Test
    public void deepTextMarksACycle() {
        Object[] array = {"a", null};
        array[1] = array;
        assertEquals("[a, [...]]", Arrays.deepToString(array));
    }

    @Test
    public void hashIsThatOfAList() {
        assertEquals(Arrays.asList(7L, -1L).hashCode(), Arrays.hashCode(new long[] {7, -1}));
        assertEquals(1, Arrays.hashCode(new boolean[0]));
        assertEquals(0, Arrays.hashCode((Object[]) null));
    }

    @Test
    public void textListsTheElements() {
        assertEquals("[a, b]", Arrays.toString(new char[] {'a', 'b'}));
        assertEquals("[1.5, -0.0]", Arrays.toString(new double[] {1.5, -0.0}));
        assertEquals("[]", Arrays.toString(new byte[0]));
        assertEquals("null", Arrays.toString((Object[]) null));
    }

    @Test
    public void fillChecksItsRangeAndType() {
        short[] array = new short[4];
        Arrays.fill(array, 1, 3, (short) 9);
        assertArrayEquals(new short[] {0, 9, 9, 0}, array);
        assertThrows(IllegalArgumentException.class, () -> Arrays.fill(array, 2, 1, (short) 0));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> Arrays.fill(array, 0, 5, (short) 0));
        assertThrows(ArrayStoreException.class, () -> Arrays.fill(new String[1], 1));
    }

    @Test
    public void copiesAreCutOrPadded() {
        assertArrayEquals(new int[] {1, 2, 0}, Arrays.copyOf(new int[] {1, 2}, 3));
        assertArrayEquals(new char[] {'b', 0}, Arrays.copyOfRange(new char[] {'a', 'b'}, 1, 3));
        String[] copy = Arrays.copyOf(new Object[] {"a"}, 2, String[].class);
        assertArrayEquals(new String[] {"a", null}, copy);
    }

    @Test
    public void copiesRejectBadArguments() {
        assertThrows(NegativeArraySizeException.class, () -> Arrays.copyOf(new long[1], -1));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> Arrays.copyOfRange(new long[1], 2, 3));
        assertThrows(IllegalArgumentException.class, () -> Arrays.copyOfRange(new long[1], 1, 0));
        assertThrows(ArrayStoreException.class, () -> Arrays.copyOf(new Object[] {1}, 1, String[].class));
    }

    @Test
    public void sortLeavesTheRestAlone() {
        int[] array = {9, 3, -1, 2, 0};
        Arrays.sort(array, 1, 4);
        assertArrayEquals(new int[] {9, -1, 2, 3, 0}, array);
    }

    @Test
    public void sortPutsNaNLast() {
        double[] array = {Double.NaN, 0.0, -0.0, -1};
        Arrays.parallelSort(array);
        assertEquals("[-1.0, -0.0, 0.0, NaN]", Arrays.toString(array));
    }

    @Test
    public void sortIsStable() {
        String[] array = {"bb", "c", "aa", "a"};
        Arrays.sort(array, (x, y) -> x.length() - y.length());
        assertArrayEquals(new String[] {"c", "a", "bb", "aa"}, array);
        Arrays.sort(array);
        assertArrayEquals(new String[] {"a", "aa", "bb", "c"}, array);
    }

    @Test
    public void sortNeedsComparableElements() {
        assertThrows(ClassCastException.class, () -> Arrays.sort(new Object[] {1, "a"}));
        assertThrows(NullPointerException.class, () -> Arrays.sort(new String[] {"a", null}));
    }

    @Test
    public void searchGivesAnIndexOrAnInsertionPoint() {
        long[] array = {1, 3, 3, 7};
        assertEquals(3, Arrays.binarySearch(array, 7));
        assertEquals(-4, Arrays.binarySearch(array, 5));
        assertEquals(-3, Arrays.binarySearch(array, 2, 4, 0));
        assertEquals(3, array[Arrays.binarySearch(array, 3)]);
        assertEquals(1, Arrays.binarySearch(new String[] {"b", "a"}, "a", (x, y) -> y.compareTo(x)));
    }

    @Test
    public void mismatchGivesTheCommonLength() {
        assertEquals(-1, Arrays.mismatch(new int[] {1}, new int[] {1}));
        assertEquals(1, Arrays.mismatch(new int[] {1}, new int[] {1, 2}));
        assertEquals(0, Arrays.mismatch(new String[] {"a"}, new String[] {null}));
    }

    @Test
    public void comparisonIsLexicographic() {
        assertTrue(Arrays.compare(new byte[] {-1}, new byte[] {1}) < 0);
        assertTrue(Arrays.compareUnsigned(new byte[] {-1}, new byte[] {1}) > 0);
        assertTrue(Arrays.compare(null, new int[0]) < 0);
        assertTrue(Arrays.compare(new String[] {"a", "b"}, new String[] {"a", null}) > 0);
    }

    @Test
    public void generatorsSeeEachIndex() {
        int[] squares = new int[4];
        Arrays.setAll(squares, i -> i * i);
        assertArrayEquals(new int[] {0, 1, 4, 9}, squares);
        String[] names = new String[2];
        Arrays.parallelSetAll(names, i -> "n" + i);
        assertArrayEquals(new String[] {"n0", "n1"}, names);
    }

    @Test
    public void prefixesAccumulate() {
        long[] array = {1, 2, 3, 4};
        Arrays.parallelPrefix(array, 1, 4, (x, y) -> x + y);
        assertArrayEquals(new long[] {1, 2, 5, 9}, array);
        Object[] items = {null, "a", null};
        Arrays.parallelPrefix(items, (x, y) -> y == null ? x : y);
        assertArrayEquals(new Object[] {null, "a", "a"}, items);
    }

    @Test
    public void streamsCheckTheirRange() {
        assertNotNull(Arrays.stream(new int[1]));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> Arrays.stream(new int[1], 1, 0));
    }
}
