// Each breaks an invariant, calls a method that reaches the object indirectly, and mends the invariant.
public class Meddler {
    //@ ensures \result >= 0;
    public static /*@ pure @*/ int relay() { return Tally.made(); }
    //@ ensures \result >= 0;
    public static int relaysWhileBroken() { //~ refuted|unproved
        Tally.made = -1;
        int seen = relay();
        Tally.made = 0;
        return seen;
    }
    //@ requires all.length > 0 && all[0] != null; ensures \result >= 0;
    public static /*@ pure @*/ int first(Tally[] all) { return all[0].n; }
    //@ ensures \result >= 0;
    public static int hidesInArray() { //~ refuted|unproved
        Tally it = new Tally();
        it.n = -1;
        int seen = first(new Tally[] {it});
        it.n = 0;
        return seen;
    }
}
