public class Saturated {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures x + y > Integer.MAX_VALUE ==> \result == Integer.MAX_VALUE;
    //@   ensures x + y < Integer.MIN_VALUE ==> \result == Integer.MIN_VALUE;
    //@   ensures Integer.MIN_VALUE <= x + y && x + y <= Integer.MAX_VALUE ==> \result == x + y;
    public static int add(int x, int y) {
        long wide = (long) x + y;
        if (wide > Integer.MAX_VALUE) {
            return Integer.MAX_VALUE;
        }
        if (wide < Integer.MIN_VALUE) {
            return Integer.MIN_VALUE;
        }
        return x + y;
    }
}
