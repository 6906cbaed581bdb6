public class Statements {
    int count;

    //@ requires 0 <= count < 100;
    void labelled(int step) {
        count++;
        middle:
        step = 5;
        //@ late:;
        count++;
        //@ assert count == \old(count, middle) + 1 && \old(step, middle) == \old(step) && \old(step, late) == 5;
    }

    //@ requires 0 <= count < 100;
    void wrongLabel() { //~ refuted
        count++;
        //@ middle:;
        count++;
        //@ assert count == \old(count, middle) + 2;
    }

    //@ requires 0 <= n < 100;
    //@ ensures \result == 2 * n;
    static int fromTheLoopsStart(int n) {
        int sum = n;
        //@ loop_invariant 0 <= i <= n && sum == \old(sum, LoopInit) + i;
        for (int i = 0; i < n; i++) sum++;
        return sum;
    }

    //@ requires 0 <= n < 100;
    static void contract(int n) {
        n++;
        //@ refining requires n > 0; ensures n == \old(n) + 2;
        //@ begin
        n++;
        n++;
        //@ end
    }

    //@ requires 0 <= n < 100;
    static void brokenContract(int n) { //~ refuted
        //@ refining ensures n == \old(n) + 2;
        n++;
        n++;
    }

    //@ requires n > 0; ensures \result == 1;
    //@ also requires n <= 0; ensures \result == 0;
    //@ behaviors complete; behaviors disjoint;
    static int covered(int n) {
        return n > 0 ? 1 : 0;
    }

    //@ requires n > 0; ensures \result == 1;
    //@ also requires n < 0; ensures \result == 0;
    //@ behaviors complete;
    static int gap(int n) { //~ refuted: no case applies
        return n > 0 ? 1 : 0;
    }

    //@ requires n >= 0; ensures \result == 0;
    //@ also requires n <= 0; ensures \result == 0;
    //@ behaviors disjoint;
    static int overlap(int n) { //~ refuted: two cases apply
        return 0;
    }

    //@ ensures \result == 1;
    static /*@ skipesc @*/ int skipped() { //~ unproved: skipesc
        return 1;
    }

    //@ ensures \result > 0;
    static int halted(int n) { //~ refuted
        //@ halt;
        return n;
    }

    static void noContract(int n) {
        //@ assert n / 2 * 2 + n % 2 == n;
    }

    static void noContractAndWrong(int n) { //~ refuted
        //@ assert n > 0;
    }
}
