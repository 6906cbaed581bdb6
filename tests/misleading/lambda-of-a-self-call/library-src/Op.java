public interface Op {
    //@ public normal_behavior ensures \result > 0;
    /*@ pure @*/ int get();
}
