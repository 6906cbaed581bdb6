package lib;

public class Label {
    public String text = "a";

    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Label() {} // tested

    //@ public normal_behavior assignable text;
    public void erase() { text = null; } // refuted invariant
}
