package lib;

public interface Orphan {
    //@ public normal_behavior ensures \result == 1;
    /*@ pure @*/ int one(); // unproved precondition
}
