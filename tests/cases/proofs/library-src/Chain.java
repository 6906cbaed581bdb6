public final class Chain {
    public final int value, length;
    public final /*@ nullable @*/ Chain rest;
    //@ public invariant length > 0 && length == (rest == null ? 1 : rest.length + 1);

    //@ requires rest == null || rest.length < 1000; ensures this.value == value && this.rest == rest;
    public /*@ pure @*/ Chain(int value, /*@ nullable @*/ Chain rest) {
        this.value = value;
        this.rest = rest;
        length = rest == null ? 1 : rest.length + 1;
    }
    //@ ensures \result == length; measured_by length;
    public /*@ pure @*/ int count() { return rest == null ? 1 : rest.count() + 1; }
    //@ ensures \result == length;
    public /*@ pure @*/ int walk() {
        int n = 0;
        //@ loop_invariant n >= 0 && n + (at == null ? 0 : at.length) == length;
        for (Chain at = this; at != null; at = at.rest) { n++; }
        return n;
    }
}
