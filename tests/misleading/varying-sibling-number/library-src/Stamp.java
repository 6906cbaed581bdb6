public final class Stamp implements Named {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Stamp() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ int name() { return new Object().hashCode(); }
}
