public final class FixedNumber implements Numbered {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ FixedNumber() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ int name() { return 1; }
}
