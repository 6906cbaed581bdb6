// Code after a call that might have thrown is still checked, and so is the kind of exception.
public class FaultAfterCall {
    /*@ public normal_behavior
      @   requires 0 <= hour && hour < 24;
      @   assignable \nothing;
      @   ensures \result == hour;
      @ also
      @ public exceptional_behavior
      @   requires hour < 0 || hour >= 24;
      @   assignable \nothing;
      @   signals_only IllegalArgumentException;
      @*/
    public static int validHour(int hour) {
        if (hour < 0 || hour >= 24) {
            throw new IllegalArgumentException();
        }
        return hour;
    }

    /*@ public normal_behavior
      @   ensures \result.length == 2;
      @*/
    public static int[] sizeStaysPositive() {
        return new int[validHour(7) - 5];
    }

    /*@ public normal_behavior
      @   ensures true;
      @*/
    public static int[] sizeGoesNegative() { //~ refuted
        return new int[validHour(3) - 5];
    }

    /*@ public behavior
      @   signals_only IllegalArgumentException;
      @*/
    public static int onlyBadHoursThrow(int hour) { //~ refuted
        return 60 / validHour(hour);
    }

    /*@ public exceptional_behavior
      @   requires hour <= 0;
      @   signals_only IllegalArgumentException;
      @*/
    public static int midnightThrows(int hour) { //~ refuted
        return validHour(hour);
    }
}
