public interface Numbered {
    //@ public normal_behavior ensures true;
    /*@ pure @*/ int name();
}
