public class Blend {
    //@ public normal_behavior
    //@   assignable \nothing;
    //@   ensures \result == ((x & mask) | (y & ~mask));
    public static int of(int x, int y, int mask) {
        int bits = x ^ y;
        bits = bits & mask;
        return y ^ bits;
    }
}
