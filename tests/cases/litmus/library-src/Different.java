public class Different {
    //@ requires \distinct(a, b, c); ensures \result;
    public static boolean ends(int a, int b, int c) { return a != c; }
    //@ requires a != b && b != c; ensures \distinct(a, b, c);
    public static void neighboursOnly(int a, int b, int c) {} //~ refuted
}
