// Narrowing keeps the low bits, whether the cast is written, implied or folded into a constant.
public class NarrowingCast {
    public static final byte FOLDED = (byte) 200;

    /*@ public normal_behavior
      @   requires 128 <= n && n <= 255;
      @   ensures \result == n - 256;
      @*/
    public static int upperHalfTurnsNegative(int n) {
        return (byte) n;
    }

    /*@ public normal_behavior
      @   requires 0 <= n && n <= 65535;
      @   ensures \result == n;
      @*/
    public static int shortKeepsSixteenBits(int n) { //~ refuted
        return (short) n;
    }

    /*@ public normal_behavior
      @   requires 0 <= n && n <= 65535;
      @   ensures \result == n;
      @*/
    public static int charKeepsSixteenBits(int n) {
        return (char) n;
    }

    /*@ public normal_behavior
      @   ensures \result == start + 100;
      @*/
    public static int impliedCastIsHarmless(byte start) { //~ refuted
        byte total = start;
        total += 100;
        return total;
    }

    /*@ public normal_behavior
      @   ensures \result == -56;
      @*/
    public static int foldedConstant() {
        return FOLDED;
    }
}
