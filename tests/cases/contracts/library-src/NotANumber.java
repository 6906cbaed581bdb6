// Doubles are not real numbers: some are unordered, and adding one may change nothing.
public class NotANumber {
    /*@ public normal_behavior
      @   ensures \result;
      @*/
    public static boolean alwaysOrdered(double reading) { //~ refuted
        return reading < 0.0 || reading >= 0.0;
    }

    /*@ public normal_behavior
      @   ensures \result;
      @*/
    public static boolean orderedOrUnequalToItself(double reading) {
        return reading < 0.0 || reading >= 0.0 || reading != reading;
    }

    /*@ public normal_behavior
      @   ensures \result;
      @*/
    public static boolean addingOneGrows(long whole) { //~ refuted
        double reading = whole;
        return reading + 1.0 > reading;
    }

    /*@ public normal_behavior
      @   ensures \result;
      @*/
    public static boolean zeroOverZeroDoesNotThrow() {
        double zero = 0.0;
        double ratio = zero / zero;
        return ratio != ratio;
    }
}
