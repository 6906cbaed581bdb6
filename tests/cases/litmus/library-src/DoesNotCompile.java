import absent.Ledger;

public class DoesNotCompile {
    //@ ensures \result == 3;
    public static int sound() { return 3; }
    //@ ensures \result == 3;
    public static int illTyped() { int n = "three"; return n; } //~ error
    //@ ensures true;
    public static void needsTheRest() { Ledger.open(); } //~ error
}
