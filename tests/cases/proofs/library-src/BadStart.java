public class BadStart { //~ refuted
    public static int next;
    //@ public static invariant next > 0;

    private BadStart() {}
}
