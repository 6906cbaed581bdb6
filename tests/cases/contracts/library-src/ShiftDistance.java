// The left operand alone fixes the width of a shift, and the distance is reduced to that width.
public class ShiftDistance {
    /*@ public normal_behavior
      @   ensures \result == 6;
      @*/
    public static long intByLongDistance() {
        int bits = 3;
        long distance = 33;
        return bits << distance;
    }

    /*@ public normal_behavior
      @   ensures \result == 25769803776L;
      @*/
    public static long distanceWidensTheShift() { //~ refuted
        int bits = 3;
        long distance = 33;
        return bits << distance;
    }

    /*@ public normal_behavior
      @   requires narrow;
      @   ensures \result == 25769803776L;
      @*/
    public static long conditionalWidensTheShift(boolean narrow) {
        int bits = 3;
        long other = 0;
        return (narrow ? bits : other) << 33;
    }

    /*@ public normal_behavior
      @   ensures \result >= 0;
      @*/
    public static int unsignedByOne(int word) {
        return word >>> 1;
    }

    /*@ public normal_behavior
      @   requires distance > 0;
      @   ensures \result >= 0;
      @*/
    public static int unsignedByAnyPositive(int word, int distance) { //~ refuted
        return word >>> distance;
    }
}
