public class Mirror {
    //@ public normal_behavior
    //@   requires a != b;
    //@   requires a.length == b.length;
    //@   assignable b[*];
    //@   ensures (\forall int k; 0 <= k < a.length; b[k] == \old(a[a.length - 1 - k]));
    public static void copy(int[] a, int[] b) {
        //@ loop_invariant 0 <= i && i <= a.length;
        //@ loop_invariant (\forall int k; 0 <= k < i; b[k] == a[a.length - 1 - k]);
        for (int i = 0; i < a.length; i++) {
            b[i] = a[a.length - 1 - i];
        }
    }
}
