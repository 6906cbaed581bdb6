package lib;

public class Meter {
    private /*@ spec_public @*/ int level;
    private /*@ spec_public @*/ int uses;
    //@ public invariant level >= 0;
    //@ public constraint uses >= \old(uses);

    //@ public normal_behavior ensures level == 0 && uses == 0;
    public /*@ pure @*/ Meter() {} // tested

    //@ public normal_behavior ensures uses == 0;
    public /*@ pure @*/ Meter(int start) { level = start; } // refuted invariant

    //@ public normal_behavior requires level < 1000 && uses < 1000; assignable level, uses;
    public void raise() { level++; uses++; } // tested

    //@ public normal_behavior assignable level;
    public void lower() { level--; } // refuted invariant

    //@ public normal_behavior assignable uses;
    public void forget() { uses = 0; } // refuted invariant
}
