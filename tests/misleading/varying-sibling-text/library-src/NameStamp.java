public final class NameStamp implements Named {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ NameStamp() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ String name() { return new Object().toString(); }
}
