public class Texts {
    //@ public normal_behavior ensures f.name() != null; ensures \result;
    public static /*@ pure @*/ boolean same(Stamp o, Fixed f) { return o.name().equals(o.name()); }
}
