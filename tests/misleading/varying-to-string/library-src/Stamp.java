public final class Stamp {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Stamp() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ String toString() { return new Object().toString(); }
}
