public class Inlined {
    private int dozen() { return 12; }
    protected int batch() { return 12; }

    //@ ensures \result == 24;
    public int twoDozen() { return 2 * dozen(); }
    //@ ensures \result == 24;
    public int twoBatches() { return 2 * batch(); } //~ unproved
}
