public class Texts {
    //@ public normal_behavior ensures f.name() == f.name(); ensures \result;
    public static /*@ pure @*/ boolean same(Stamp o, Fixed f) { return o.name() == o.name(); }
}
