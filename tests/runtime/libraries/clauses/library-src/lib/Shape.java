package lib;

public interface Shape {
    //@ public normal_behavior ensures \result >= 3;
    /*@ pure @*/ int corners(); // refuted postcondition

    //@ public normal_behavior ensures \result > 0;
    /*@ pure @*/ int width(); // tested
}
