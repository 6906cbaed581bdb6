package symbolic;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Arrays, fields and aliasing under unknown choices. */
public class HeapTest {
    static class Cell { int n; int kind() { return 1; } }
    static class Other extends Cell { int kind() { return 2; } }

    static Runnable idle() { return () -> {}; }

    final int i = Any.between(0, 2), j = Any.between(0, 2);
    final boolean flag = Any.between(0, 1) == 1;

    @Test
    public void indicesMayCoincide() {
        int[] a = new int[3];
        a[i] = 1;
        a[j] = 2;
        assertTrue(a[i] == 1 || i == j);
    }

    @Test
    public void indicesMayCoincideTwin() { //~ unproved
        int[] a = new int[3];
        a[i] = 1;
        a[j] = 2;
        assertTrue(a[i] == 1);
    }

    @Test
    public void indexMayBeOutside() {
        int[] a = new int[5];
        a[i + j] = 1;
    }

    @Test
    public void indexMayBeOutsideTwin() { //~ unproved
        int[] a = new int[4];
        a[i + j] = 1;
    }

    @Test
    public void lengthMayBeNegative() {
        int[] a = new int[i + 1];
        assertTrue(a.length <= 3);
    }

    @Test
    public void lengthMayBeNegativeTwin() { //~ unproved
        int[] a = new int[i - 1];
        assertTrue(a.length <= 3);
    }

    @Test
    public void rowsMayAlias() {
        int[][] a = new int[3][1];
        a[i][0] = 1;
        assertTrue(a[j][0] == (i == j ? 1 : 0));
    }

    @Test
    public void rowsMayAliasTwin() { //~ unproved
        int[][] a = new int[3][1];
        a[i][0] = 1;
        assertTrue(a[j][0] == 0);
    }

    @Test
    public void objectsMayAlias() {
        Cell a = new Cell(), b = flag ? a : new Cell();
        b.n = 1;
        assertEquals(flag ? 1 : 0, a.n);
    }

    @Test
    public void objectsMayAliasTwin() { //~ unproved
        Cell a = new Cell(), b = flag ? a : new Cell();
        b.n = 1;
        assertEquals(0, a.n);
    }

    @Test
    public void objectChosenByIndex() {
        Cell[] a = {new Cell(), new Other(), new Cell()};
        a[i].n = 5;
        assertEquals(i == 1 ? 5 : 0, a[1].n);
    }

    @Test
    public void objectChosenByIndexTwin() { //~ unproved
        Cell[] a = {new Cell(), new Other(), new Cell()};
        a[i].n = 5;
        assertEquals(0, a[1].n);
    }

    @Test
    public void dispatchOnEitherClass() {
        Cell c = flag ? new Cell() : new Other();
        assertEquals(flag ? 1 : 2, c.kind());
    }

    @Test
    public void dispatchOnEitherClassTwin() { //~ unproved
        Cell c = flag ? new Cell() : new Other();
        assertEquals(1, c.kind());
    }

    @Test
    public void dispatchByIndex() {
        Cell[] a = {new Cell(), new Other(), new Cell()};
        assertEquals(i == 1 ? 2 : 1, a[i].kind());
    }

    @Test
    public void dispatchByIndexTwin() { //~ unproved
        Cell[] a = {new Cell(), new Other(), new Cell()};
        assertEquals(1, a[i].kind());
    }

    @Test
    public void castOnOnePath() {
        Cell c = flag ? new Cell() : new Other();
        if (!flag) c = (Other) c;
    }

    @Test
    public void castOnOnePathTwin() { //~ unproved
        Cell c = flag ? new Cell() : new Other();
        if (true) c = (Other) c;
    }

    @Test
    public void nullOnOnePath() {
        Cell c = flag ? null : new Cell();
        if (!flag) c.n++;
    }

    @Test
    public void nullOnOnePathTwin() { //~ unproved
        Cell c = flag ? null : new Cell();
        if (true) c.n++;
    }

    @Test
    public void storeOnOnePath() {
        Object[] a = flag ? new String[1] : new Object[1];
        a[0] = "a";
    }

    @Test
    public void storeOnOnePathTwin() { //~ unproved
        Object[] a = flag ? new String[1] : new Object[1];
        a[0] = 1;
    }

    @Test
    public void cloneOfEitherClass() {
        Object[] a = flag ? new String[1] : new Object[1];
        a.clone()[0] = "a";
    }

    @Test
    public void cloneOfEitherClassTwin() { //~ unproved
        Object[] a = flag ? new String[1] : new Object[1];
        a.clone()[0] = 1;
    }

    @Test
    public void initializedOnOnePath() {
        class Log { static int n; }
        class A { static { Log.n++; } }
        if (flag) new A();
        new A();
        assertEquals(1, Log.n);
    }

    @Test
    public void initializedOnOnePathTwin() { //~ unproved
        class Log { static int n; }
        class A { static { Log.n++; } }
        if (flag) new A();
        assertEquals(1, Log.n);
    }

    @Test
    public void lambdaChosenByIndex() {
        Cell c = new Cell();
        Runnable[] a = {() -> c.n = 1, () -> c.n = 2, () -> c.n = 3};
        a[i].run();
        assertEquals(i + 1, c.n);
    }

    @Test
    public void lambdaChosenByIndexTwin() { //~ unproved
        Cell c = new Cell();
        Runnable[] a = {() -> c.n = 1, () -> c.n = 2, () -> c.n = 3};
        a[i].run();
        assertEquals(1, c.n);
    }

    @Test
    public void mergedLambdasMayBeOneObject() { //~ unproved
        Runnable a = flag ? idle() : idle();
        assertTrue(a != idle());
    }

    @Test
    public void storedLambdasMayBeOneObject() { //~ unproved
        Runnable[] a = {idle(), idle(), idle()};
        assertTrue(a[i] != idle());
    }

    @Test
    public void dispatchInALongArray() { //~ unproved|limit|unsupported
        class Log { static int n; void bump() { n++; } }
        Log[] a = new Log[300];
        for (int k = 0; k < 300; k++) a[k] = new Log();
        try { a[Any.between(0, 299)].bump(); } catch (Throwable e) {}
        assertEquals(0, Log.n);
    }

    @Test
    public void lengthMayExhaustMemory() { //~ unproved|limit
        long[] a = new long[Any.between(0, 0x7fffffff)];
    }

    @Test
    public void dispatchAfterManyChoices() { //~ unproved|contradicted
        class Log { static int n; void bump() { n++; } }
        Log[] a = new Log[Any.between(1, 3)];
        a[0] = new Log();
        Log[] b = {a[0], new Log()};
        try { b[Any.between(0, 1)].bump(); } catch (Throwable e) {}
        assertEquals(0, Log.n);
    }
}
