public interface Named {
    //@ public normal_behavior ensures true;
    /*@ pure @*/ String name();
}
