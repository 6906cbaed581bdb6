public class Deep {
    //@ public static model heap_free int down(int n) { return n <= 0 ? 1 / n : down(n - 1); }

    //@ public normal_behavior requires n > 5; ensures down(n) == down(n);
    public static /*@ pure @*/ void touch(int n) {}

    //@ public normal_behavior ensures \result == 1;
    public static /*@ pure @*/ int pick(boolean touches) {
        if (!touches) return 1;
        touch(6);
        return 2;
    }
}
