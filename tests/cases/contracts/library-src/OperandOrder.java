// The target of an assignment is worked out before its right side, and only once.
public class OperandOrder {
    /*@ public normal_behavior
      @   requires slots.length == 2;
      @   assignable slots[0];
      @   ensures slots[0] == 11;
      @*/
    public static void indexComesFirst(int[] slots) {
        int at = 0;
        slots[at++] = at + 10;
    }

    /*@ public normal_behavior
      @   requires slots.length == 2;
      @   ensures slots[0] == 10;
      @*/
    public static void valueComesFirst(int[] slots) { //~ refuted
        int at = 0;
        slots[at++] = at + 10;
    }

    /*@ public normal_behavior
      @   requires slots.length == 2;
      @   ensures \result == 1 && slots[1] == \old(slots[1]);
      @*/
    public static int indexIsEvaluatedOnce(int[] slots) {
        int at = 0;
        slots[at++] *= 2;
        return at;
    }

    /*@ public normal_behavior
      @   ensures \result == 9;
      @*/
    public static int oldValueIsReadFirst() {
        int total = 4;
        total += (total = 5);
        return total;
    }

    /*@ public normal_behavior
      @   ensures \result == 10;
      @*/
    public static int oldValueIsReadLast() { //~ refuted
        int total = 4;
        total += (total = 5);
        return total;
    }
}
