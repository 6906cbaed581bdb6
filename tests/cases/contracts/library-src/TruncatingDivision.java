// Integer division rounds towards zero, and the remainder takes the sign of the dividend.
public class TruncatingDivision {
    /*@ public normal_behavior
      @   requires n <= 0;
      @   ensures n <= 4 * \result && 4 * \result < n + 4;
      @*/
    public static int quarterRoundsUp(int n) {
        return n / 4;
    }

    /*@ public normal_behavior
      @   ensures 4 * \result <= n;
      @*/
    public static int quarterRoundsDown(int n) { //~ refuted
        return n / 4;
    }

    /*@ public normal_behavior
      @   ensures 0 <= \result && \result < 7;
      @*/
    public static int weekdayNaive(int day) { //~ refuted
        return day % 7;
    }

    /*@ public normal_behavior
      @   ensures 0 <= \result && \result < 7;
      @*/
    public static int weekday(int day) {
        return (day % 7 + 7) % 7;
    }

    /*@ public normal_behavior
      @   requires n < 0;
      @   ensures \result > 0;
      @*/
    public static int flipByDivision(int n) { //~ refuted
        return n / -1;
    }
}
