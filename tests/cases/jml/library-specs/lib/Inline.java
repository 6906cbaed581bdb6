package lib;

/** The bodies differ from the contracts, and tests must see only the contracts. */
public class Inline {
    private /*@ spec_public @*/ int value;

    //@ ensures this.value == value;
    public /*@ pure @*/ Inline(int value) {
        this.value = value;
    }

    //@ ensures \result >= value;
    public /*@ pure @*/ int atLeast() {
        return value;
    }
}
