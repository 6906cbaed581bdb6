package lib;

public class Results {
    //@ public normal_behavior ensures \result >= a && \result >= b && (\result == a || \result == b);
    public static /*@ pure @*/ int max(int a, int b) { return a > b ? a : b; } // tested

    //@ public normal_behavior ensures \result >= 0;
    public static /*@ pure @*/ int abs(int a) { return a < 0 ? -a : a; } // refuted postcondition

    //@ public normal_behavior requires a >= 0; ensures \result == a;
    public static /*@ pure @*/ int capped(int a) { return a >= 100 ? 99 : a; } // refuted postcondition

    //@ public normal_behavior ensures true;
    public static /*@ pure @*/ String name(int a) { return a == 0 ? null : "a"; } // refuted postcondition

    //@ public normal_behavior ensures \result == s.length();
    public static /*@ pure @*/ int trimmed(String s) { return s.trim().length(); } // refuted postcondition

    //@ public normal_behavior ensures \result == a;
    public static /*@ pure @*/ double same(double a) { return a; } // refuted postcondition

    //@ public normal_behavior ensures \result == (\exists int i; 0 <= i && i < a.length; a[i] == 0);
    public static /*@ pure @*/ boolean hasZero(int[] a) { // tested
        for (int it : a) if (it == 0) return true;
        return false;
    }

    //@ public normal_behavior ensures (\forall int i; 0 <= i && i < a.length; a[i] <= \result);
    public static /*@ pure @*/ int first(int[] a) { return a.length == 0 ? 0 : a[0]; } // refuted postcondition

    //@ public normal_behavior ensures \fresh(\result);
    public static /*@ pure @*/ int[] copy(int[] a) { return a.clone(); } // tested

    //@ public normal_behavior ensures \fresh(\result);
    public static /*@ pure @*/ int[] alias(int[] a) { return a; } // refuted postcondition

    //@ public normal_behavior ensures \result == (a > 0 ? s : t);
    public static /*@ pure @*/ int[] neither(int a, int[] s, int[] t) { return new int[1]; } // refuted postcondition

    //@ public normal_behavior ensures (* it is a good number *);
    public static /*@ pure @*/ int informal() { return 4; } // tested

    //@ public normal_behavior requires a > 0 && a < 0; ensures \result == 1;
    public static /*@ pure @*/ int unreachable(int a) { return 0; } // unproved precondition

    public static int bare() { return 0; } // unspecified
}
