public final class Price {
    public final int cents;
    //@ public invariant cents > 0;

    //@ ensures cents > 0;
    //@ public heap_free model void isPositive() {}

    //@ ensures true;
    public Price(int given) {
        cents = given;
        //@ use isPositive();
    }

    //@ ensures \result > 0;
    public /*@ pure @*/ int get() { return cents; }
}
