public class NumberPair {
    //@ public normal_behavior ensures f.name() == f.name(); ensures \result;
    public static /*@ pure @*/ boolean same(NumberStamp o, FixedNumber f) { return o.name() == o.name(); }
}
