package lib;

/** The case of `open` needs a state that chance does not reach. */
public class Safe {
    private /*@ spec_public @*/ int dial;

    //@ public normal_behavior ensures dial == 0;
    public /*@ pure @*/ Safe() {} // tested

    //@ public normal_behavior requires 0 <= a && a <= 1000000; assignable dial; ensures dial == 7 * a + 13;
    public void turn(int a) { dial = 7 * a + 13; } // tested

    //@ public normal_behavior requires dial == 864205; ensures \result;
    public /*@ pure @*/ boolean open() { return false; } // refuted postcondition
}
