public class Quotient {
    public static /*@ pure @*/ int of(int x) { return 10 / x; }

    //@ public normal_behavior requires of(x) == of(x);
    public static /*@ pure @*/ int use(int x) { return of(x); }
}
