public class Distance {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures \result >= 0;
    //@   ensures \result == x - y || \result == y - x;
    public static int between(byte x, byte y) {
        int gap = x - y;
        if (x < y) {
            gap = -gap;
        }
        return gap;
    }
}
