package lib;

public class Gauge {
    private int half; //@ in value;
    //@ public model int value;
    //@ private represents value = 2 * half;

    //@ public normal_behavior ensures value == 0;
    public /*@ pure @*/ Gauge() {} // tested

    //@ public normal_behavior assignable value; ensures value == 4;
    public void four() { half = 2; } // tested

    //@ public normal_behavior assignable value; ensures value == 6;
    public void six() { half = 6; } // refuted postcondition
}
