public class Unchecked {
    public int level;
    //@ public invariant level >= 0;

    private void sink(int n) { if (n == 0) level = -1; else sink(n - 1); }
    //@ requires n > 20; signals_only Throwable;
    public void callsRecursive(int n) { if (n > 20) sink(n); } //~ refuted|unproved
    public /*@ pure @*/ int writesLate(int n) { //~ bounded|unproved
        for (int i = 0; i < n; i++) { if (i == 500) level = 1; }
        return 0;
    }
}
