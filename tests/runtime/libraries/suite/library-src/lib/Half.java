package lib;

public class Half {
    //@ public normal_behavior requires a >= 0; ensures \result == a / 2;
    public static /*@ pure @*/ int of(int a) { return a / 2; }

    //@ public normal_behavior requires a >= 0; ensures \result == a / 2;
    public static /*@ pure @*/ int roundedUp(int a) { return (a + 1) / 2; }
}
