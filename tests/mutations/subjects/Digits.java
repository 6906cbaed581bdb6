public class Digits {
    //@ public normal_behavior
    //@   requires x >= 0;
    //@   assignable \nothing;
    //@   ensures \result == (x < 10 ? 1 : x < 100 ? 2 : 3);
    public static int count(byte x) {
        int rest = x;
        int count = 1;
        while (rest >= 10) {
            rest = rest / 10;
            count++;
        }
        return count;
    }
}
