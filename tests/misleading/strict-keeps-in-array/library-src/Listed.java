public final class Listed {
    private final Object[] held;

    //@ ensures true;
    public /*@ strictly_pure @*/ Listed(int[] cells) { held = new Object[] {cells}; }

    //@ ensures true;
    public void poke() { if (held.length > 0 && held[0] instanceof int[] it && it.length > 0) it[0] = 9; }
}
