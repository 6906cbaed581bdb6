public class Remainder {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures 0 <= \result && \result < 7;
    //@   ensures (x - \result) % 7 == 0;
    public static int floorMod(byte x) {
        int rest = x % 7;
        if (rest < 0) {
            rest += 7;
        }
        return rest;
    }
}
