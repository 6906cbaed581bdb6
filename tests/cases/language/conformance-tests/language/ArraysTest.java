package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Arrays. */
public class ArraysTest {
    @Test
    public void defaultsAndDimensions() {
        int[][][] a = new int[2][3][];
        assertTrue(a[1].length == 3 && a[1][2] == null);
    }

    @Test
    public void defaultsAndDimensionsTwin() { //~ contradicted
        int[][][] a = new int[2][3][];
        assertTrue(a[1].length == 3 && a[1][2] != null);
    }

    @Test
    public void rowsAreDistinct() {
        int[][] a = new int[2][1];
        a[0][0] = 1;
        assertEquals(0, a[1][0]);
    }

    @Test
    public void rowsAreDistinctTwin() { //~ contradicted
        int[][] a = new int[2][1];
        a[0][0] = 1;
        assertEquals(1, a[1][0]);
    }

    @Test
    public void bracketsAfterName() {
        int a[] = {1, 2,}, b[][] = {a, {}};
        assertEquals(2, b[0][1]);
    }

    @Test
    public void bracketsAfterNameTwin() { //~ contradicted
        int a[] = {1, 2,}, b[][] = {a, {}};
        assertEquals(1, b[0][1]);
    }

    @Test
    public void cloneIsShallow() {
        int[][] a = {{1}}, b = a.clone();
        b[0][0] = 2;
        b[0] = null;
        assertEquals(2, a[0][0]);
    }

    @Test
    public void cloneIsShallowTwin() { //~ contradicted
        int[][] a = {{1}}, b = a.clone();
        b[0][0] = 2;
        b[0] = null;
        assertEquals(1, a[0][0]);
    }

    @Test(expected = NegativeArraySizeException.class)
    public void negativeInnerLength() {
        int[][] a = new int[0][-1];
    }

    @Test
    public void negativeInnerLengthTwin() { //~ contradicted
        int[][] a = new int[0][-1];
    }

    @Test(expected = ArrayIndexOutOfBoundsException.class)
    public void indexPastTheEnd() {
        int[] a = {1};
        a[1]++;
    }

    @Test
    public void indexPastTheEndTwin() { //~ contradicted
        int[] a = {1};
        a[1]++;
    }

    @Test(expected = ArrayStoreException.class)
    public void covariantStore() {
        Object[] a = new String[1].clone();
        a[0] = 1;
    }

    @Test
    public void covariantStoreTwin() { //~ contradicted
        Object[] a = new String[1].clone();
        a[0] = 1;
    }

    @Test(expected = ClassCastException.class)
    public void primitiveArraysDoNotConvert() {
        Object o = new int[0];
        long[] a = (long[]) o;
    }

    @Test
    public void primitiveArraysDoNotConvertTwin() { //~ contradicted
        Object o = new int[0];
        long[] a = (long[]) o;
    }

    @Test
    public void supertypes() {
        Object o = new int[1][1];
        assertTrue(o instanceof Cloneable && o instanceof Object[]);
    }

    @Test
    public void supertypesTwin() { //~ contradicted
        Object o = new int[1];
        assertTrue(o instanceof Cloneable && o instanceof Object[]);
    }

    @Test
    public void indexBeforeValue() {
        int[] a = {0, 0};
        int i = 0;
        a[i] += i = 1;
        assertEquals(1, a[0]);
    }

    @Test
    public void indexBeforeValueTwin() { //~ contradicted
        int[] a = {0, 0};
        int i = 0;
        a[i] += i = 1;
        assertEquals(0, a[0]);
    }

    @Test
    public void arrayBeforeIndex() {
        int[] a = {1}, b = {2};
        assertEquals(1, a[(a = b)[0] - 2]);
    }

    @Test
    public void arrayBeforeIndexTwin() { //~ contradicted
        int[] a = {1}, b = {2};
        assertEquals(2, a[(a = b)[0] - 2]);
    }

    @Test
    public void valueBeforeNullCheck() {
        int[] a = null;
        int n = 0;
        try { a[0] = ++n; } catch (NullPointerException e) {}
        assertEquals(1, n);
    }

    @Test
    public void valueBeforeNullCheckTwin() { //~ contradicted
        int[] a = null;
        int n = 0;
        try { a[0] = ++n; } catch (NullPointerException e) {}
        assertEquals(0, n);
    }

    @Test
    public void boundsCheckBeforeCompoundValue() {
        int[] a = {};
        int n = 0;
        try { a[0] += ++n; } catch (ArrayIndexOutOfBoundsException e) {}
        assertEquals(0, n);
    }

    @Test
    public void boundsCheckBeforeCompoundValueTwin() { //~ contradicted
        int[] a = {};
        int n = 0;
        try { a[0] += ++n; } catch (ArrayIndexOutOfBoundsException e) {}
        assertEquals(1, n);
    }

    @Test
    public void forEachKeepsItsArray() {
        int[] a = {1, 2};
        int n = 0;
        for (int it : a) { n += it; a = new int[] {5, 5}; }
        assertEquals(3, n);
    }

    @Test
    public void forEachKeepsItsArrayTwin() { //~ contradicted
        int[] a = {1, 2};
        int n = 0;
        for (int it : a) { n += it; a = new int[] {5, 5}; }
        assertEquals(6, n);
    }
}
