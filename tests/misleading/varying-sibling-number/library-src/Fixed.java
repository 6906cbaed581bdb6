public final class Fixed implements Named {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Fixed() {}
    //@ also public normal_behavior ensures true;
    public /*@ pure @*/ int name() { return 1; }
}
