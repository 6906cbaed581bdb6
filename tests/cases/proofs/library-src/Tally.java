public class Tally {
    public int n;
    public static int made;
    //@ public invariant n >= 0;
    //@ public static invariant made >= 0;

    //@ ensures \result >= 0;
    public static /*@ pure @*/ int made() { return made; }
}
