public class Invariants {
    public int level;
    //@ public invariant level >= 0;

    //@ ensures true;
    public void restores() { level = -1; level = 0; }
    //@ ensures true;
    public void breaks() { level = -1; } //~ refuted
    public void breaksWithNoContract() { level--; } //~ refuted
    //@ signals_only IllegalStateException;
    public void breaksAndThrows() { level = -1; throw new IllegalStateException(); } //~ refuted
    //@ ensures true;
    public static void breaksArgument(Invariants it) { it.level = -1; } //~ refuted
    //@ requires all.length > 0 && all[0] != null;
    public static void breaksElement(Invariants[] all) { all[0].level = -1; } //~ refuted
    //@ requires (\forall int k; 0 <= k < all.length; all[k] != null);
    public static void breaksInLoop(Invariants[] all) { //~ refuted
        //@ loop_invariant 0 <= i <= all.length;
        for (int i = 0; i < all.length; i++) { all[i].level = -1; }
    }
    //@ ensures \result >= 0;
    public /*@ pure @*/ int get() { return level; }
    //@ ensures \result >= 0;
    public int callsWhileBroken() { level = -1; int seen = get(); level = 0; return seen; } //~ refuted

    //@ assignable level; ensures level == to;
    private /*@ helper @*/ void put(int to) { level = to; }
    //@ ensures true;
    public void helperMends() { put(-1); put(1); }
    //@ ensures true;
    public void helperBreaks() { put(-1); } //~ refuted
    //@ ensures \result >= 0;
    private /*@ helper pure @*/ int peek() { return level; } //~ refuted
    //@ ensures true;
    private static /*@ helper @*/ void spoil(Invariants it) { it.level = -1; }
    //@ ensures true;
    public void staticHelperBreaks() { spoil(this); } //~ refuted|unproved
    //@ ensures \fresh(\result);
    private static /*@ helper pure @*/ Invariants raw() { Invariants it = new Invariants(); it.level = -1; return it; }
    //@ ensures \result.level >= 0;
    public static Invariants helperMakesBroken() { return raw(); } //~ refuted
    //@ ensures \result >= 0;
    private static /*@ helper pure @*/ int read(Invariants it) { return it.level; } //~ refuted|unproved
}
