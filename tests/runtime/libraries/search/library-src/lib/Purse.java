package lib;

/** It is wrong only where a state that takes a call meets the edge of a case. */
public class Purse {
    private /*@ spec_public @*/ int balance;

    //@ ensures balance == 0;
    public /*@ pure @*/ Purse() {} // tested

    //@ requires 0 < amount < 1000000 && balance < 1000000;
    //@ assignable balance;
    //@ ensures balance == \old(balance) + 3 * amount + 17;
    public void deposit(int amount) { balance += 3 * amount + 17; } // tested

    //@ requires 0 < amount && amount + 1234 <= balance; ensures \result;
    //@ also requires 0 < amount && amount + 1234 > balance; ensures !\result;
    public /*@ pure @*/ boolean covers(int amount) { return amount + 1234L < balance; } // refuted postcondition
}
