package lib;

/** The mistake shows only with two instances of {@link Token}. */
public class Pairs {
    //@ public normal_behavior ensures \result;
    public static /*@ pure @*/ boolean same(Token a, Token b) { return a == b; } // refuted postcondition
}
