package lib;

public class Frames {
    public int left;
    public int right;
    public static int total;

    //@ public normal_behavior ensures left == 0 && right == 0;
    public /*@ pure @*/ Frames() {} // tested

    //@ public normal_behavior assignable left; ensures left == a;
    public void setLeft(int a) { left = a; } // tested

    //@ public normal_behavior assignable left; ensures left == a;
    public void setBoth(int a) { left = a; right = a; } // refuted frame

    //@ public normal_behavior ensures true;
    public /*@ pure @*/ int peek() { return right++; } // refuted frame

    //@ public normal_behavior assignable \nothing;
    public static void count() { total++; } // refuted frame

    //@ public normal_behavior requires a.length > 1; assignable a[0];
    public static void spill(int[] a) { a[1]++; } // refuted frame

    //@ public normal_behavior assignable a[*]; ensures (\forall int i; 0 <= i && i < a.length; a[i] == 7);
    public static void fill(int[] a) { java.util.Arrays.fill(a, 7); } // tested

    //@ public normal_behavior requires a > 0; assignable left;
    //@ also public exceptional_behavior requires a <= 0; assignable \nothing; signals_only IllegalStateException;
    public void early(int a) { left++; if (a <= 0) throw new IllegalStateException(); } // refuted frame
}
