public final class Stamp implements Named {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Stamp() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ String name() { return new Object().toString(); }
}
