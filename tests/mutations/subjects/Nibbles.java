public class Nibbles {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures (\result & 15) == ((x >> 4) & 15);
    //@   ensures (\result >>> 4) == (x & 15);
    public static int swap(byte x) {
        int high = (x & 255) >>> 4;
        int bits = (x << 4) & 240;
        bits |= high;
        return bits;
    }
}
