public class Triple {
    //@ public normal_behavior
    //@   requires 0 <= n && n <= 1000;
    //@   assignable \nothing;
    //@   ensures \result == 3 * n;
    public static int of(int n) {
        if (n == 0) {
            return 0;
        }
        return of(n - 1) + 3;
    }
}
