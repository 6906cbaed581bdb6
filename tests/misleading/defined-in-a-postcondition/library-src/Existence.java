//@ model import fctd.models.ArrayDigests;
public /*@ nullable_by_default @*/ class Existence {
    //@ public normal_behavior requires a == null || a.length == 0; ensures \result == \defined(ArrayDigests.hashOf(a));
    public static /*@ pure @*/ boolean can(int[] a) { return a != null; }
    //@ public normal_behavior requires a == null || a.length == 0; ensures \result;
    public static /*@ pure @*/ boolean exists(int[] a) { return can(a); }
}
