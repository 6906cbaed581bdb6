/** javac refuses each of these, though no run could go wrong. */
public class Refused {
    final int fixed = 1;

    //@ ensures true;
    static void twice(int n) { //~ error: already declared
        int n = 2;
    }

    //@ ensures true;
    static int dead() { //~ error: cannot be reached
        return 1;
        return 2;
    }

    //@ ensures true;
    static int noObject() { //~ error: needs an instance
        return fixed;
    }

    //@ ensures true;
    static int noReturn(int n) { //~ error: without a `return`
        if (n > 0) return 1;
        else if (n <= 0) return 0;
    }

    //@ ensures true;
    static int unassigned(int n) { //~ error: given a value
        int sign;
        if (n > 0) sign = 1;
        if (n <= 0) sign = 0;
        return sign;
    }

    //@ ensures true;
    static void assignsFinal(final int n) { //~ error: `final`
        n = 1;
    }

    //@ requires n > 0;
    static void undeclared(int n) { //~ error: must be caught
        if (n < 0) throw new java.io.IOException();
    }

    //@ ensures \result >= 0;
    static int allowed(int n) {
        final int sign;
        int half;
        if (n > 0 && (half = n / 2) > 0) sign = half;
        else sign = 0;
        while (true) {
            try {
                if (n == 3) throw new java.io.IOException();
                return sign;
            } catch (java.io.IOException caught) {
                return 0;
            }
        }
    }
}
