package lib;

public class Exceptions {
    //@ public normal_behavior requires b != 0;
    //@ also public exceptional_behavior requires b == 0; signals_only ArithmeticException;
    public static /*@ pure @*/ int divide(int a, int b) { return a / b; } // tested

    //@ public normal_behavior ensures true;
    public static /*@ pure @*/ int surprise(int a) { return 1 / a; } // refuted exception

    //@ public exceptional_behavior requires a <= 0; signals_only IllegalArgumentException;
    public static void lenient(int a) { if (a < 0) throw new IllegalArgumentException(); } // refuted exception

    //@ public exceptional_behavior signals_only IllegalArgumentException;
    public static void otherClass() { throw new IllegalStateException(); } // refuted exception

    //@ public exceptional_behavior signals_only IllegalArgumentException;
    public static void subclass() { throw new NumberFormatException(); } // tested

    //@ public exceptional_behavior signals_only RuntimeException; signals (RuntimeException e) a > 0;
    public static void condition(int a) { throw new IllegalStateException(); } // refuted postcondition
}
