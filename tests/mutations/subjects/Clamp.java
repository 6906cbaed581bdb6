public class Clamp {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures \result >= x && \result >= floor;
    //@   ensures \result == x || \result == floor;
    public static int atLeast(int x, int floor) {
        return x < floor ? floor : x;
    }

    //@ public normal_behavior
    //@   requires low <= high;
    //@   assignable \nothing;
    //@   ensures \result == (x < low ? low : x > high ? high : x);
    public static int within(int x, int low, int high) {
        if (x > high) {
            return high;
        }
        return atLeast(x, low);
    }
}
