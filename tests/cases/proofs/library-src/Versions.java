public class Versions {
    public int x;
    public static int shared;
    //@ public ghost int trips;
    //@ public model int shadow;
    private int behind; //@ in shadow;

    /*@ public static pure model boolean positive(int[] a, int n) { return (\forall int k; 0 <= k < n; a[k] > 0); } @*/
    //@ ensures true;
    public /*@ pure @*/ int opaque() { return x; }
    //@ ensures opaque() == \old(opaque());
    public void changesOpaque() { x++; } //~ unproved
    //@ requires a.length > 0 && positive(a, a.length); ensures positive(a, a.length);
    public static void changesModelMethod(int[] a) { a[0] = 0; } //~ refuted
    //@ requires a.length > 1 && (\forall int i; 0 <= i <= a.length; positive(a, i)); ensures a[0] == 77;
    public static void modelMethodUnderBinder(int[] a) {} //~ refuted
    //@ ensures shadow == \old(shadow);
    public void changesUnrepresented() { behind++; } //~ unproved
    //@ ensures shared == \old(shared);
    public static void staticInLoop(int n) { //~ refuted
        //@ loop_invariant true;
        for (int i = 0; i < n; i++) { shared++; }
    }
    //@ ensures trips == \old(trips);
    public void ghostInLoop(int n) { //~ refuted
        //@ loop_invariant true;
        for (int i = 0; i < n; i++) {
            //@ set trips = 1;
        }
    }
    //@ ensures \result == 0;
    public static int writeInTest(int[] a) { //~ refuted
        int n = 0;
        //@ loop_invariant true;
        while (n++ < a.length && a[0] > 0) {}
        return n - 1;
    }
    //@ public normal_behavior ensures true;
    public static void throwsError() { throw new InternalError(); } //~ refuted
    //@ ensures shared == \old(shared);
    public static void triggersInitialiser() { Noisy.touch(); } //~ refuted|unproved
    //@ requires a.length == 2; ensures a[0] == a[1];
    public static void newEachTrip(int[][] a) { //~ refuted
        //@ loop_invariant true;
        for (int i = 0; i < a.length; i++) { a[i] = new int[0]; }
    }
    //@ ensures \result;
    public static boolean keptByCallee(java.util.function.Consumer<int[]> sink, Runnable r) { //~ unproved
        int[] a = {0};
        try { sink.accept(a); a[0] = 0; r.run(); } catch (Throwable e) { return true; }
        return a[0] == 0;
    }
}
