public class Knob {
    public int x = 1;

    //@ ensures x == 1;
    public /*@ pure @*/ Knob() {}
    //@ assignable x;
    public final void reset() { x = 0; } //~ proved|refuted
}
