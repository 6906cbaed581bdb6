package lib;

/** Its model field has no `represents`. */
public class Tally {
    //@ public model int count;
    private int negated; //@ in count;

    //@ public normal_behavior ensures count == 0;
    public /*@ pure @*/ Tally() {} // tested

    //@ public normal_behavior ensures \result == count;
    public /*@ pure @*/ int count() { return -negated; } // tested

    //@ public normal_behavior ensures \result == (count == 0);
    public /*@ pure @*/ boolean isZero() { return negated == 0; } // tested

    //@ public normal_behavior assignable count; ensures count == \old(count) + 1;
    public void add() { negated--; } // tested

    //@ public normal_behavior assignable count; ensures count == 0;
    public void clear() { negated /= 2; } // refuted postcondition
}
