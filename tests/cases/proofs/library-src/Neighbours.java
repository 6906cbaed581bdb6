public class Neighbours {
    public Invariants held = new Invariants();

    //@ ensures \result >= 0;
    public /*@ pure @*/ int level() { return held.level; }
    //@ ensures \result >= 0;
    public int readsThroughHolder() { //~ refuted|unproved
        held.level = -1;
        int seen = level();
        held.level = 0;
        return seen;
    }
    //@ ensures true;
    public void assignsNull() { held = null; } //~ refuted
    //@ ensures true;
    public Object returnsNull() { return null; } //~ refuted
    //@ ensures \result == null;
    public /*@ nullable @*/ Object mayReturnNull() { return null; }
}
