public class Loops {
    public int x;
    public /*@ nullable @*/ Loops next;

    //@ requires n >= 0; ensures \result == n;
    public static int inferred(int n) { int i = 0; while (i < n) { i++; } return i; }
    //@ ensures 0 <= \result <= 10;
    public static int unrolled(int n) { int d = 0; while (n != 0) { n /= 10; d++; } return d; }
    //@ ensures \result <= 9;
    public static int tenDigits(int n) { int d = 0; while (n != 0) { n /= 10; d++; } return d; } //~ refuted
    //@ requires 0 <= n <= 1000; ensures \result == 3 * n;
    public static int bounded(int n) { int s = 0; for (int i = 0; i < n; i++) { s += 3; } return s; } //~ bounded
    //@ ensures \result == 0;
    public static int lateFault(int n) { //~ bounded
        int s = 0;
        for (int i = 0; i < n; i++) { if (i == 500) s = 1; }
        return s;
    }
    //@ requires n >= 0; ensures \result == n;
    public static int weakInvariant(int n) { //~ unproved
        int s = 0;
        //@ loop_invariant i >= 0;
        for (int i = 0; i < 2L * n && i < n; i++) { s = (s ^ i) ^ i; s = i - s == 0 ? i + 1 : 0; }
        return s;
    }
    //@ requires n > 0;
    public static void badMeasure(int n) { //~ unproved
        //@ decreases i;
        for (int i = 0; i < n; i++) {}
    }
    //@ requires 0 <= n <= 100 && 0 <= m <= 100; ensures \result == n * m;
    public static int nested(int n, int m) {
        int s = 0;
        //@ loop_invariant 0 <= i <= n && s == i * m;
        for (int i = 0; i < n; i++) {
            //@ loop_invariant 0 <= j <= m && s == i * m + j;
            for (int j = 0; j < m; j++) { s++; }
        }
        return s;
    }
    //@ ensures x == \old(x);
    public void lateWrite(int n) { //~ bounded
        //@ loop_invariant true;
        for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) { if (j == 50) x++; } }
    }
    //@ ensures x == \old(x);
    public void movingTarget(Loops from) { //~ refuted
        Loops at = new Loops();
        //@ loop_invariant true;
        for (int i = 0; i < 100 && at != null; i++) { at.x = 7; at = from; }
    }
    //@ ensures \result == 0;
    public static int earlierTrip(int n) { //~ refuted
        int[] last = null;
        int seen = 0;
        //@ loop_invariant true;
        for (int i = 0; i < n; i++) { if (last != null && last.length > 0) seen = last[0]; last = new int[] {1}; }
        return seen;
    }
    //@ ensures \result == 0;
    public static int chainedWrites(int n) { //~ refuted
        int[] a = new int[1], b = new int[1], c = new int[1];
        //@ loop_invariant true;
        for (int i = 0; i < n; i++) { if (b[0] == 1) c[0] = 1; if (a[0] == 1) b[0] = 1; a[0] = 1; }
        return c[0];
    }
    //@ ensures \result == 0;
    public static int writeInLambda(int n) { //~ refuted
        int[] a = new int[1];
        Runnable bump = () -> a[0]++;
        //@ loop_invariant true;
        for (int i = 0; i < n; i++) { bump.run(); }
        return a[0];
    }
    //@ ensures \result == 0;
    public static int writeInFinally(int n) { //~ refuted
        int s = 0;
        //@ loop_invariant true;
        outer: for (int i = 0; i < n; i++) { do { try { continue outer; } finally { s = 1; } } while (false); }
        return s;
    }
    //@ assignable a[*]; ensures (\forall int k; 0 <= k < a.length; a[k] == v);
    public static void fill(int[] a, int v) {
        //@ loop_invariant (\forall int k; 0 <= k < i; a[k] == v);
        for (int i = 0; i < a.length; i++) { a[i] = v; }
    }
    //@ requires b.length > 0; assignable a[*]; ensures b[0] == \old(b[0]);
    public static void fillAlias(int[] a, int[] b) { for (int i = 0; i < a.length; i++) { a[i] = 0; } } //~ refuted
    //@ normal_behavior requires true;
    public static void overruns(int[] a) { for (int i = 0; i <= a.length; i++) { int x = a[i]; } } //~ refuted
}
