public class Everyday {
    //@ assignable a[*]; ensures (\forall int p, q; 0 <= p < q < a.length; a[p] <= a[q]);
    public static void selectionSort(int[] a) {
        //@ loop_invariant (\forall int p, q; 0 <= p < i && p < q < a.length; a[p] <= a[q]);
        for (int i = 0; i < a.length; i++) {
            int least = i;
            //@ loop_invariant i <= least < j <= a.length && (\forall int k; i <= k < j; a[least] <= a[k]);
            for (int j = i + 1; j < a.length; j++) { if (a[j] < a[least]) least = j; }
            int t = a[i]; a[i] = a[least]; a[least] = t;
        }
    }
    //@ assignable a[*]; ensures (\forall int p, q; 0 <= p < q < a.length; a[p] <= a[q]);
    public static void insertionSort(int[] a) {
        //@ loop_invariant (\forall int p, q; 0 <= p < q < i && q < a.length; a[p] <= a[q]);
        for (int i = 1; i < a.length; i++) {
            //@ loop_invariant 0 <= j <= i && (\forall int p, q; 0 <= p < q <= i && q != j; a[p] <= a[q]);
            for (int j = i; j > 0 && a[j - 1] > a[j]; j--) { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; }
        }
    }
    //@ requires a.length > 0; ensures (\forall int k; 0 <= k < a.length; a[k] <= \result);
    //@ ensures (\exists int k; 0 <= k < a.length; a[k] == \result);
    public static int largest(int[] a) {
        int best = a[0];
        //@ loop_invariant (\forall int k; 0 <= k < \count; a[k] <= best);
        //@ loop_invariant (\exists int k; 0 <= k < a.length; a[k] == best);
        for (int v : a) { if (v > best) best = v; }
        return best;
    }
    //@ requires 0 <= n <= 10000; ensures 2 * \result == n * (n + 1);
    public static int triangle(int n) {
        int s = 0;
        //@ loop_invariant 0 <= i <= n && 2 * s == i * (i + 1);
        for (int i = 0; i < n; i++) { s += i + 1; }
        return s;
    }
    //@ requires 0 <= n <= 12; ensures \result == (\product int k; 1 <= k <= n; k);
    public static int factorial(int n) { int f = 1; for (int i = 2; i <= n; i++) { f *= i; } return f; }
    //@ requires n >= 0 && d > 0; ensures \result == n / d;
    public static int quotient(int n, int d) { //~ proved|limit
        int q = 0, r = n;
        //@ loop_invariant r >= 0 && q >= 0 && q * d + r == n;
        while (r >= d) { r -= d; q++; }
        return q;
    }
    //@ requires (\forall int r; 0 <= r < g.length; g[r] != null);
    //@ ensures \result == (\forall int r; 0 <= r < g.length; (\forall int c; 0 <= c < g[r].length; g[r][c] == 0));
    public static /*@ pure @*/ boolean isZero(int[][] g) {
        //@ loop_invariant (\forall int r; 0 <= r < i; (\forall int c; 0 <= c < g[r].length; g[r][c] == 0));
        for (int i = 0; i < g.length; i++) {
            //@ loop_invariant (\forall int c; 0 <= c < j; g[i][c] == 0);
            for (int j = 0; j < g[i].length; j++) { if (g[i][j] != 0) return false; }
        }
        return true;
    }
    //@ requires 0 <= at < a.length; assignable a[*];
    //@ ensures (\forall int k; at <= k < a.length - 1; a[k] == \old(a[k + 1]));
    public static void close(int[] a, int at) { System.arraycopy(a, at + 1, a, at, a.length - at - 1); }
    //@ requires 0 <= i < a.length && 0 <= j < a.length; assignable a[i], a[j];
    //@ ensures a[i] == \old(a[j]) && a[j] == \old(a[i]);
    public static <T> void swap(T[] a, int i, int j) { T t = a[i]; a[i] = a[j]; a[j] = t; }
    //@ signals (IllegalArgumentException e) n < 0; ensures n >= 0;
    public static /*@ pure @*/ void check(int n) { if (n < 0) throw new IllegalArgumentException("negative: " + n); }
}
