public class S {
    /*@ public static model heap_free int sum(int[] a, int n) { return n <= 0 || n > a.length ? 0 : (int) (sum(a, n - 1) + a[n - 1]); } @*/
    //@ public normal_behavior ensures \result == sum(a, a.length);
    public static /*@ pure @*/ int total(int[] a) {
        int s = 0;
        //@ loop_invariant 0 <= i <= a.length && s == sum(a, i);
        for (int i = 0; i < a.length; i++) s += a[i];
        return s;
    }
    //@ public normal_behavior requires a.length > 2; assignable a[0]; ensures \result;
    public static boolean unchanged(int[] a) { int before = total(a); a[0] = 7; return before == total(a); }
}
