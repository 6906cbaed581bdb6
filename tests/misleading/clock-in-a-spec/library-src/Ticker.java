public final class Ticker {
    //@ public normal_behavior ensures \result == System.nanoTime();
    public static /*@ pure @*/ long read() { return System.nanoTime(); }
}
