// The library's absolute value is negative for exactly one int.
public class AbsoluteValue {
    /*@ public normal_behavior
      @   ensures \result >= 0;
      @*/
    public static int neverNegative(int offset) { //~ refuted
        return Math.abs(offset);
    }

    /*@ public normal_behavior
      @   requires offset > Integer.MIN_VALUE;
      @   ensures \result >= 0 && (\result == offset || \result == -offset);
      @*/
    public static int aboveTheMinimum(int offset) {
        return Math.abs(offset);
    }

    /*@ public normal_behavior
      @   ensures \result == Integer.MIN_VALUE;
      @*/
    public static int atTheMinimum() {
        return Math.abs(Integer.MIN_VALUE);
    }

    /*@ public normal_behavior
      @   requires offset > Integer.MIN_VALUE;
      @   ensures \result == Math.abs(offset);
      @*/
    public static int calledInTheContract(int offset) {
        return offset < 0 ? -offset : offset;
    }
}
