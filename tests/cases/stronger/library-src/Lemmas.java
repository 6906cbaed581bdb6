public class Lemmas {
    /*@ requires n >= 0;
      @ ensures \result >= 1;
      @ static pure model \bigint power(int n) { return n == 0 ? 1 : 2 * power(n - 1); }
      @
      @ requires 0 <= a <= b;
      @ ensures power(a) <= power(b);
      @ measured_by b;
      @ static pure model void grows(int a, int b) { if (a < b) grows(a, b - 1); }
      @
      @ requires n >= 0;
      @ ensures \result >= 2;
      @ static pure model \bigint small(int n) { return n == 0 ? 1 : 2 * small(n - 1); } //~ refuted|unproved
      @
      @ ensures n == 7;
      @ static pure model void circular(int n) { circular(n); } //~ unproved|vacuous
      @
      @ requires n >= 0;
      @ ensures \result == 2 * n;
      @ static pure model \bigint twice(int n) {
      @     \bigint sum = 0;
      @     loop_invariant 0 <= i <= n && sum == 2 * i;
      @     for (int i = 0; i < n; i++) sum += 2;
      @     return sum;
      @ }
      @
      @ static pure model int days(int month) {
      @     assert 1 <= month && month <= 12;
      @     switch (month) {
      @         case 2: return 28;
      @         case 4: case 6: case 9: case 11: return 30;
      @         default: return 31;
      @     }
      @ }
      @*/

    //@ requires n >= 0;
    //@ ensures \result < power(n);
    static int byPostcondition(int n) {
        return 0;
    }

    //@ requires 0 <= a <= b;
    //@ ensures power(a) <= power(b);
    static void byLemma(int a, int b) {
        //@ use grows(a, b);
    }

    //@ requires 0 <= a && 0 <= b;
    //@ ensures power(a) <= power(b);
    static void outsideItsPrecondition(int a, int b) { //~ refuted|unproved
        //@ set grows(a, b);
    }

    //@ requires 0 <= n < 100000;
    //@ ensures \result == twice(n);
    static int byLoop(int n) {
        return n + n;
    }

    //@ requires 3 <= month <= 12;
    //@ ensures \result <= days(month);
    static int shortest(int month) {
        return 30;
    }

    //@ ensures \result <= days(month);
    static int anyMonth(int month) { //~ refuted|unproved
        return 28;
    }

    //@ requires 0 <= n <= 30;
    //@ ensures \result == power(n);
    static int valueByValue(int n) {
        return 1 << n;
    }

    //@ requires 0 <= n <= 31;
    //@ ensures \result == power(n);
    static int oneValueTooMany(int n) { //~ refuted|unproved|limit
        return 1 << n;
    }
}
