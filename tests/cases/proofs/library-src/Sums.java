public class Sums {
    //@ ensures \result == (\sum int k; 0 <= k < a.length; a[k]);
    public static long total(int[] a) {
        long s = 0;
        //@ loop_invariant s == (\sum int k; 0 <= k < \count; a[k]);
        for (int v : a) { s += v; }
        return s;
    }
    //@ ensures \result == (\sum int k; 0 <= k < a.length; a[k]);
    public static int overflows(int[] a) { //~ refuted
        int s = 0;
        //@ loop_invariant s == (\sum int k; 0 <= k < \count; a[k]);
        for (int v : a) { s += v; }
        return s;
    }
    //@ requires a.length > 0;
    //@ ensures (\sum int k; 0 <= k < a.length; a[k]) == \old((\sum int k; 0 <= k < a.length; a[k]));
    public static void changed(int[] a) { a[0] = 0; } //~ refuted
    //@ ensures (\forall int i; 0 <= i < a.length; (\max int j; 0 <= j <= i; a[j]) == a[0]);
    public static void prefixMaxima(int[] a) {} //~ refuted|unproved|limit
    //@ ensures (\forall int i; 0 <= i < n; (\sum int j; 0 <= j < n; i) == 0);
    public static void dependsOnBinder(int n) {} //~ refuted|unproved|limit
    //@ requires n > 1; ensures (\sum int i; 0 <= i < n; (\sum int j; 0 <= j < n; i)) == 0;
    public static void nested(int n) {} //~ refuted|unproved|limit
    //@ requires 0 <= n <= 1000; ensures (\sum int k; 0 <= k < n; 2) == 2 * n;
    public static void constant(int n) {}
    //@ requires n == a.length && 2 < n && n < 5 && (\forall int k; 0 <= k < n; a[k] == k);
    //@ ensures (\sum int k; 0 <= k < n; a[k]) >= 3;
    public static void neverRefuted(int[] a, int n) {} //~ proved|unproved|limit
}
