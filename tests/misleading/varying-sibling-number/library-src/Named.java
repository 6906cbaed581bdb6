public interface Named {
    //@ public normal_behavior ensures true;
    /*@ pure @*/ int name();
}
