public class Largest {
    //@ public normal_behavior
    //@   requires a.length > 0;
    //@   assignable \nothing;
    //@   ensures (\forall int k; 0 <= k < a.length; a[k] <= \result);
    //@   ensures (\exists int k; 0 <= k < a.length; a[k] == \result);
    public static int of(int[] a) {
        int best = 0;
        //@ loop_invariant 1 <= i && i <= a.length && 0 <= best && best < i;
        //@ loop_invariant (\forall int k; 0 <= k < i; a[k] <= a[best]);
        //@ decreases a.length - i;
        for (int i = 1; i < a.length; i++) {
            if (a[i] > a[best]) {
                best = i;
            }
        }
        return a[best];
    }
}
