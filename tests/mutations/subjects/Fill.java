public class Fill {
    //@ public normal_behavior
    //@   requires 0 <= from && from <= to;
    //@   requires to <= a.length;
    //@   assignable a[from .. to - 1];
    //@   ensures (\forall int k; from <= k < to; a[k] == value);
    public static void range(int[] a, int from, int to, int value) {
        //@ loop_invariant from <= i && i <= to;
        //@ loop_invariant (\forall int k; from <= k < i; a[k] == value);
        //@ decreases to - i;
        for (int i = from; i < to; i++) {
            a[i] = value;
        }
    }
}
