// Every spelling of an addition wraps in code, while the contract counts without limit.
public class IncrementWraps {
    /*@ public normal_behavior
      @   ensures \result == seed + 1;
      @*/
    public static int prefixNeverWraps(int seed) { //~ refuted
        int value = seed;
        return ++value;
    }

    /*@ public normal_behavior
      @   ensures seed < 2147483647 ==> \result == seed + 1;
      @   ensures seed == 2147483647 ==> \result == -2147483647 - 1;
      @*/
    public static int prefixWrapsAtTheTop(int seed) {
        int value = seed;
        return ++value;
    }

    /*@ public normal_behavior
      @   ensures \result == days * 86400;
      @*/
    public static long widenAfterMultiplying(int days) { //~ refuted
        return days * 86400;
    }

    /*@ public normal_behavior
      @   ensures \result == days * 86400;
      @*/
    public static long widenBeforeMultiplying(int days) {
        return days * 86400L;
    }
}
