// On booleans the single-character operators evaluate both sides; on ints they work bit by bit.
public class EagerOperators {
    /*@ public normal_behavior
      @   ensures \result <==> (cells.length == 0 || cells[0] == 0);
      @*/
    public static boolean lazyGuard(int[] cells) {
        return cells.length == 0 || cells[0] == 0;
    }

    /*@ public normal_behavior
      @   ensures \result <==> (cells.length == 0 || cells[0] == 0);
      @*/
    public static boolean eagerGuard(int[] cells) { //~ refuted
        return cells.length == 0 | cells[0] == 0;
    }

    /*@ public normal_behavior
      @   ensures (\result == left) | (\result == right);
      @   ensures (\result <= left) & (\result <= right);
      @*/
    public static int smaller(int left, int right) {
        return left < right ? left : right;
    }

    /*@ public normal_behavior
      @   requires 0 <= flags && flags < 16;
      @   ensures \result == flags + 16;
      @*/
    public static int setClearBit(int flags) {
        return flags | 16;
    }

    /*@ public normal_behavior
      @   requires 0 <= flags && flags <= 16;
      @   ensures \result == flags + 16;
      @*/
    public static int setAnyBit(int flags) { //~ refuted
        return flags | 16;
    }
}
