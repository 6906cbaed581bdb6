//@ model import fctd.models.ArrayDigests;
public /*@ nullable_by_default @*/ class SafeLength {
    //@ public normal_behavior requires a == null || a.length == 0; requires \defined(ArrayDigests.hashOf(a)); ensures true;
    public static /*@ pure @*/ int len(int[] a) { return a.length; }
    //@ public normal_behavior requires a == null || a.length == 0; ensures true;
    public static /*@ pure @*/ int safeLen(int[] a) { return len(a); }
}
