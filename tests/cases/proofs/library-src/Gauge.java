public class Gauge {
    private int level = 1;
    //@ private invariant level > 0;
    public int floor;
    //@ public invariant floor >= 0;

    //@ ensures true;
    public final /*@ pure @*/ int level() { return level; }
}
