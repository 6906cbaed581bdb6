public class Dial {
    public int x = 1;

    //@ ensures x == 1;
    public /*@ pure @*/ Dial() {}
    //@ assignable x;
    public void reset() { x = 0; }
}
