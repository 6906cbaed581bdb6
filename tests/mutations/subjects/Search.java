public class Search {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures -1 <= \result && \result < a.length;
    //@   ensures \result >= 0 ==> a[\result] == key;
    //@   ensures (\forall int k; 0 <= k < (\result < 0 ? a.length : \result); a[k] != key);
    public static int first(int[] a, int key) {
        int i = 0;
        //@ loop_invariant 0 <= i && i <= a.length;
        //@ loop_invariant (\forall int k; 0 <= k < i; a[k] != key);
        while (i < a.length) {
            if (a[i] == key) {
                return i;
            }
            i++;
        }
        return -1;
    }
}
