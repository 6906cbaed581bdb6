public class Frames {
    public int x, y;
    public static int shared;

    //@ assignable x;
    public void listed() { x = 1; }
    //@ assignable x;
    public void unlisted() { y = 1; } //~ refuted
    //@ assignable \nothing;
    public void undone() { x++; x--; } //~ refuted
    //@ assignable x;
    public void ofAnother(Frames other) { other.x = 1; } //~ refuted
    //@ assignable x;
    public void ofClass() { shared = 1; } //~ refuted
    //@ ensures \fresh(\result) && \result[0] == 4;
    public /*@ pure @*/ int[] allocates() { int[] a = new int[1]; a[0] = 4; return a; }
    public /*@ pure @*/ int impure() { return x++; } //~ refuted
    //@ requires a.length > 3; assignable a[1 .. 2];
    public static void inRange(int[] a) { a[1] = a[2] = 0; }
    //@ requires a.length > 3; assignable a[1 .. 2];
    public static void pastRange(int[] a) { a[3] = 0; } //~ refuted
    //@ assignable x; ensures y == \old(y);
    public void throughCall() { listed(); }
    //@ assignable y;
    public void widerCall() { listed(); } //~ refuted
    //@ assignable \nothing;
    public void callsStranger(Runnable r) { r.run(); } //~ unproved

    //@ requires other != this; ensures x == 1;
    public void apart(Frames other) { x = 1; other.x = 2; }
    //@ ensures x == 1;
    public void aliased(Frames other) { x = 1; other.x = 2; } //~ refuted
    //@ requires a.length > 0 && b.length > 0; ensures a[0] == null;
    public static void covariant(Object[] a, String[] b) { a[0] = null; b[0] = "b"; } //~ refuted
    //@ requires a.length > 0;
    public static void storeCheck(Object[] a) { a[0] = "text"; } //~ unproved
    //@ requires a.length > 0; ensures a[0] == \old(a[0]);
    public static void disguised(int[] a, Object o) { if (o instanceof int[] b) { if (b == a) b[0]++; } } //~ refuted
    //@ requires g.length == 2 && g[0] != null && g[1] != null && g[0].length == 1 && g[1].length == 1;
    //@ ensures g[0][0] == 1;
    public static void sharedRows(int[][] g) { g[0][0] = 1; g[1][0] = 2; } //~ refuted
    //@ ensures \result;
    public boolean exactClass() { return getClass() == Frames.class; } //~ unproved
    //@ ensures \result == n + 1;
    public static int parameterAtEntry(int n) { n = 0; return 1; } //~ refuted
    //@ ensures \not_assigned(x);
    public void assignedInLoop(int n) { for (int i = 0; i < n; i++) { x = x; } } //~ unproved
}
