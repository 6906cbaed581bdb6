public class Finals {
    public final int x;

    //@ ensures x == 0;
    public Finals() { x = peek() + 1; } //~ refuted
    //@ ensures x == 1;
    public Finals(int unused) { x = peek() + 1; }
    //@ ensures \result == x;
    private /*@ helper pure @*/ int peek() { return x; }
}
