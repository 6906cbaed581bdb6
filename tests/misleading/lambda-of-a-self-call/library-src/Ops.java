public class Ops {
    //@ public normal_behavior requires d > 0; ensures true;
    public static /*@ pure @*/ Op make(int d, boolean again) {
        if (again) return make(-1, false);
        return () -> d;
    }
}
