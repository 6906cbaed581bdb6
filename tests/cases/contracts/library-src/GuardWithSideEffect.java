// The last, failing test of a loop guard still has its side effect; a do body runs at least once.
public class GuardWithSideEffect {
    /*@ public normal_behavior
      @   requires 0 <= n && n <= 1000;
      @   ensures \result == n + 1;
      @*/
    public static int overshootsByOne(int n) {
        int probe = 0;
        //@ loop_invariant 0 <= probe && probe <= n;
        //@ decreases n + 1 - probe;
        while (probe++ < n) {
        }
        return probe;
    }

    /*@ public normal_behavior
      @   requires 0 <= n && n <= 1000;
      @   ensures \result == n;
      @*/
    public static int stopsExactly(int n) { //~ refuted
        int probe = 0;
        //@ loop_invariant 0 <= probe && probe <= n;
        //@ decreases n + 1 - probe;
        while (probe++ < n) {
        }
        return probe;
    }

    /*@ public normal_behavior
      @   requires 0 <= n && n <= 1000;
      @   ensures \result == n;
      @*/
    public static int doBodyMayBeSkipped(int n) { //~ refuted
        int rounds = 0;
        //@ loop_invariant 0 <= rounds && rounds <= n;
        //@ decreases n + 1 - rounds;
        do {
            rounds++;
        } while (rounds < n);
        return rounds;
    }
}
