public class TextPair {
    //@ public normal_behavior requires o.toString() != null; ensures \result;
    public static /*@ pure @*/ boolean same(Object o) { return o.toString().equals(o.toString()); }
}
