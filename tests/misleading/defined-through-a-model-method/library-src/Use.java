public class Use {
    public static /*@ pure @*/ int inv(int x) { return 10 / x; }
    //@ public static model pure int got(int x) { return inv(x); }
    //@ public normal_behavior requires \defined(got(x)); ensures true;
    public static /*@ pure @*/ int use(int x) { return inv(x); }
}
