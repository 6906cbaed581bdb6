public final class NumberStamp implements Numbered {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ NumberStamp() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ int name() { return new Object().hashCode(); }
}
