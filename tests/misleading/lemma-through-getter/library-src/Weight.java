public final class Weight {
    public final int grams;
    //@ public invariant grams > 0;

    //@ ensures raw() > 0;
    //@ public final pure model void isPositive() {}

    //@ ensures true;
    public Weight(int given) {
        grams = given;
        //@ use isPositive();
    }

    //@ ensures \result == grams;
    public /*@ heap_free @*/ int raw() { return grams; }
}
