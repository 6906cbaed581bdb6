public class Scale {
    //@ ensures \result > 0;
    //@ public pure model int unit() { return 1; }

    //@ requires x == unit();
    //@ ensures \result > 0;
    public int echo(int x) { return x; }

    public static class Inverse extends Scale {
        //@ public pure model int unit() { return -1; }

        //@ ensures true;
        public /*@ pure @*/ Inverse() {}
    }
}
