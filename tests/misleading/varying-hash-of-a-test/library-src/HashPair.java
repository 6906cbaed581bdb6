public class HashPair {
    //@ public normal_behavior requires o.hashCode() != 0 || true; ensures \result;
    public static /*@ pure @*/ boolean same(Object o) { return o.hashCode() == o.hashCode(); }
}
