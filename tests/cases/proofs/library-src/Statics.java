public class Statics {
    public static int next = 1;
    public static final int[] TABLE = {1, 2, 3};
    //@ public static invariant next > 0;

    //@ requires next < 100; ensures \result > 0;
    public static int take() { return next++; }
    //@ ensures true;
    public static void clear() { next = 0; } //~ refuted
    //@ ensures \result == 3;
    public static int length() { return TABLE.length; }
    //@ ensures \result == 1;
    public static int first() { return TABLE[0]; } //~ unproved
    //@ ensures true;
    private static /*@ helper @*/ void spoil() { next = 0; }
    //@ ensures true;
    public static void helperClears() { spoil(); } //~ refuted
}
