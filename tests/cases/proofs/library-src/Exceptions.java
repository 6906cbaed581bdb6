public class Exceptions {
    public int x;

    //@ public normal_behavior requires d > 0; ensures \result == n / d;
    //@ also public exceptional_behavior requires d == 0; signals_only ArithmeticException;
    public static int divide(int n, int d) { return n / d; }
    //@ ensures true;
    public static int unguarded(int n, int d) { return n / d; } //~ refuted
    //@ public exceptional_behavior signals_only ArithmeticException;
    public static int mayReturn(int d) { return 1 / d; } //~ refuted
    //@ public exceptional_behavior signals (IllegalStateException e) x == 1;
    public void setsAndThrows() { try { throw new IllegalStateException(); } finally { x = 1; } }
    //@ public exceptional_behavior signals (IllegalStateException e) x == \old(x);
    public void notAtomic() { x++; throw new IllegalStateException(); } //~ refuted
    //@ ensures x == \old(x);
    public void swallows() { try { setsAndThrows(); } catch (RuntimeException e) {} } //~ refuted
    //@ ensures \result == 0;
    public static int catchesError(Runnable r) { //~ unproved
        try { r.run(); } catch (Exception e) { return 0; } catch (Error e) { return 1; }
        return 0;
    }
    //@ requires n > 0;
    public static void asserts(int n) { assert n != 0; }
    //@ requires n >= 0;
    public static void assertFails(int n) { assert n != 0; } //~ refuted
    //@ ensures a[0] == a[0];
    public static void undefinedPostcondition(int[] a) {} //~ refuted
    //@ ensures \result;
    public static boolean boxes(int n) { Integer a = n, b = n; return a == b; } //~ unproved
    //@ ensures \result;
    public static boolean strings(String a, String b) { return !a.equals(b) || a == b; } //~ refuted
}
