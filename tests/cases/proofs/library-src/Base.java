public class Base {
    public int x = 1;

    //@ ensures x == 1;
    public /*@ pure @*/ Base() {}
    //@ assignable x; ensures x == to;
    public void set(int to) { x = to; }
    //@ ensures \result > 0;
    public /*@ pure @*/ int size() { return 1; }
    //@ public code normal_behavior ensures \result == 1;
    public /*@ pure @*/ int own() { return 1; }
    //@ ensures \result == 1;
    public int trustsCodeCase() { return own(); } //~ unproved
    int open() { return 1; }
    final int closed() { return 1; }
    //@ ensures \result == 1;
    public int callsClosed() { return closed(); }
    //@ ensures \result == 1;
    public int callsOpen() { return open(); } //~ unproved
}
