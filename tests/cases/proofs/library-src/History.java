public class History {
    public int ticks;
    //@ public initially ticks == 0;
    //@ public constraint ticks >= \old(ticks);

    //@ ensures true;
    public History() {}
    //@ ensures true;
    public History(int start) { ticks = start; } //~ refuted
    //@ requires ticks < 100;
    public void tick() { ticks++; }
    //@ ensures true;
    public void wraps() { ticks++; } //~ refuted
}
