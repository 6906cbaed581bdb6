public class Circles {
    //@ requires 0 <= n <= 1000; ensures \result == 2 * n;
    public static /*@ pure @*/ int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }
    //@ public normal_behavior ensures \result == 1;
    public static int forever(int n) { return forever(n); } //~ unproved: circular
    //@ public normal_behavior ensures \result == 1;
    public static int downForever(int n) { return downForever(n - 1); } //~ unproved: circular
    //@ requires n >= 0; measured_by n; ensures \result == (n % 2 == 0);
    public static /*@ pure @*/ boolean even(int n) { return n == 0 || odd(n - 1); }
    //@ requires n >= 0; measured_by n; ensures \result == (n % 2 == 1);
    public static /*@ pure @*/ boolean odd(int n) { return n != 0 && even(n - 1); }
    //@ ensures \result == 1;
    public static int ping(int n) { return pong(n); } //~ unproved: circular
    //@ ensures \result == 1;
    public static int pong(int n) { return ping(n); } //~ unproved: circular
    //@ ensures \result == self(n) && \result > 0;
    public static /*@ pure @*/ int self(int n) { return n; } //~ unproved
    //@ ensures selfish(n) == selfish(n) && n > 0;
    public static /*@ pure @*/ int selfish(int n) { return n; } //~ refuted
    //@ ensures right(n) > 0 && \result > 0 && n > 0;
    public static /*@ pure @*/ int left(int n) { return n; } //~ unproved
    //@ ensures left(n) > 0 && \result > 0 && n > 0;
    public static /*@ pure @*/ int right(int n) { return n; } //~ unproved
    //@ ensures \result == 1;
    public static /*@ pure @*/ int asserted() { //~ refuted
        //@ assert asserted() == 1;
        return 0;
    }
    //@ requires n > 0 && n < 0;
    public static void never(int n) {} //~ vacuous
    //@ public normal_behavior ensures false;
    public static void spins() { while (true) {} } //~ vacuous
}
