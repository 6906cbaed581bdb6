public class Totals {
    //@ ensures \result == (\sum int k; 0 <= k < marks.length; marks[k]);
    //@ ensures \result == (\bsum int k; 0; marks.length; marks[k]);
    public static long sum(int[] marks) {
        long total = 0;
        //@ loop_invariant total == (\sum int k; 0 <= k < \index; marks[k]);
        for (int mark : marks) { total += mark; }
        return total;
    }

    //@ ensures \result == (\num_of int k; 0 <= k < marks.length; marks[k] >= 50);
    public static int passes(int[] marks) {
        int passed = 0;
        //@ loop_invariant passed == (\num_of int k; 0 <= k < \count; marks[k] >= 50);
        for (int mark : marks) { if (mark >= 50) passed++; }
        return passed;
    }

    //@ ensures \result == (\product int k; 0 <= k < flips.length; flips[k] ? -1 : 1);
    //@ ensures \result == (\bproduct int k; 0; flips.length; flips[k] ? -1 : 1);
    public static int sign(boolean[] flips) {
        int sign = 1;
        //@ loop_invariant -1 <= sign <= 1 && sign == (\product int k; 0 <= k < \count; flips[k] ? -1 : 1);
        for (boolean flip : flips) { if (flip) sign = -sign; }
        return sign;
    }
}
