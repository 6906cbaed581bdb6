package lib;

public class Token {
    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Token() {} // tested
}
