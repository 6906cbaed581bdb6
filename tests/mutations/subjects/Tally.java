public class Tally {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures \result == (\num_of int k; 0 <= k < a.length; a[k] > floor);
    public static int above(int[] a, int floor) {
        int count = 0;
        //@ loop_invariant 0 <= count && count <= i && i <= a.length;
        //@ loop_invariant count == (\num_of int k; 0 <= k < i; a[k] > floor);
        for (int i = 0; i < a.length; i++) {
            if (a[i] <= floor) {
                continue;
            }
            count++;
        }
        return count;
    }
}
