public class Late {
    //@ public normal_behavior
    //@   requires 0 <= n && n <= 20;
    //@   assignable \nothing;
    //@   ensures \result == (n > 12 ? n + 1 : n);
    public static int count(byte n) {
        int total = 0;
        for (int i = 0; i < n; i++) {
            if (i == 12) {
                total++;
            }
            total += 1;
        }
        return total;
    }
}
