public class Guarded {
    //@ public normal_behavior
    //@   requires 0 <= i && i < a.length && a[i] != 0;
    //@   requires log.length > 0 && log != a;
    //@   assignable log[0];
    //@   ensures \result == 100 / a[i] && log[0] == 1;
    //@ also public normal_behavior
    //@   requires 0 <= i && i < a.length && a[i] == 0;
    //@   requires log.length > 0;
    //@   assignable log[0];
    //@   ensures \result == -1 && log[0] == 1;
    //@ also public exceptional_behavior
    //@   requires i < 0 || i >= a.length;
    //@   assignable log[*];
    //@   signals_only ArrayIndexOutOfBoundsException;
    public static int share(int[] a, int i, int[] log) {
        try {
            return 100 / a[i];
        } catch (ArithmeticException e) {
            return -1;
        } finally {
            log[0] = 1;
        }
    }
}
