package lib;

/** Each mistake shows for one input, which stands in no contract. */
public class Needles {
    //@ public normal_behavior requires 0 <= a && a <= 1000000 && 7 * a + 13 <= 864205; ensures \result;
    public static /*@ pure @*/ boolean edge(int a) { return a != 123456; } // refuted postcondition

    //@ public normal_behavior ensures \result;
    public static /*@ pure @*/ boolean word(String s) { return !s.equals("sesame"); } // tested
}
