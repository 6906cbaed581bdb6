public class NamePair {
    //@ public normal_behavior ensures f.name() != null; ensures \result;
    public static /*@ pure @*/ boolean same(NameStamp o, Fixed f) { return o.name().equals(o.name()); }
}
