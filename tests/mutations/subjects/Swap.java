public class Swap {
    //@ public normal_behavior
    //@   requires 0 <= i && i < a.length;
    //@   requires 0 <= j && j < b.length;
    //@   assignable a[i], b[j];
    //@   ensures a[i] == \old(b[j]) && b[j] == \old(a[i]);
    public static void elements(int[] a, int i, int[] b, int j) {
        int kept = a[i];
        a[i] = b[j];
        b[j] = kept;
    }
}
