public class Steps {
    //@ public normal_behavior
    //@   requires 0 <= from && from <= to;
    //@   assignable \nothing;
    //@   ensures \result == to - from;
    public static int between(int from, int to) {
        int steps = 0;
        int at = from;
        while (at < to) {
            at++;
            steps++;
        }
        return steps;
    }
}
