public class Midpoint {
    //@ public normal_behavior
    //@   requires 0 <= low && low <= high;
    //@   assignable \nothing;
    //@   ensures \result == (low + high) / 2;
    public static int of(int low, int high) {
        int half = (high - low) / 2;
        return low + half;
    }
}
