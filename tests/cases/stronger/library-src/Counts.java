/** Sums across an update, and an inner loop that keeps what the outer one has achieved. */
public class Counts {
    //@ assignable a[*];
    //@ ensures (\forall int i; 0 < i < a.length; a[i - 1] <= a[i]);
    /*@ ensures (\forall int v; (\num_of int k; 0 <= k < a.length; a[k] == v)
      @     == \old((\num_of int k; 0 <= k < a.length; a[k] == v))); @*/
    static void sort(int[] a) {
        //@ loop_invariant 0 <= i <= a.length;
        //@ loop_invariant (\forall int p, q; 0 <= p < i && p < q < a.length; a[p] <= a[q]);
        /*@ loop_invariant (\forall int v; (\num_of int k; 0 <= k < a.length; a[k] == v)
          @     == \old((\num_of int k; 0 <= k < a.length; a[k] == v))); @*/
        for (int i = 0; i < a.length; i++) {
            //@ loop_invariant i < j <= a.length && (\forall int q; i < q < j; a[i] <= a[q]);
            for (int j = i + 1; j < a.length; j++) {
                if (a[j] < a[i]) {
                    int kept = a[i];
                    a[i] = a[j];
                    a[j] = kept;
                }
            }
        }
    }

    //@ requires 0 <= i < j < a.length;
    //@ ensures (\num_of int k; 0 <= k < a.length; a[k] == v) == \old((\num_of int k; 0 <= k < a.length; a[k] == v));
    static void overwrite(int[] a, int i, int j, int v) { //~ refuted
        a[i] = a[j];
    }

    //@ requires 0 <= i < a.length && a[i] < 100;
    //@ ensures (\sum int k; 0 <= k < a.length; a[k]) == \old((\sum int k; 0 <= k < a.length; a[k])) + 1;
    static void raise(int[] a, int i) {
        a[i]++;
    }

    //@ requires 0 <= i < a.length && a[i] < 100;
    //@ ensures (\sum int k; 1 <= k < a.length; a[k]) == \old((\sum int k; 1 <= k < a.length; a[k])) + 1;
    static void raiseOutside(int[] a, int i) { //~ refuted
        a[i]++;
    }
}
