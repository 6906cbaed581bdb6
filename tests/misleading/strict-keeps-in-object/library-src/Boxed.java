public final class Boxed {
    public static final class Box {
        public final int[] cells;

        //@ ensures this.cells == cells;
        public /*@ pure @*/ Box(int[] cells) { this.cells = cells; }
    }

    private final Box held;

    //@ ensures true;
    public /*@ strictly_pure @*/ Boxed(int[] cells) { held = new Box(cells); }

    //@ ensures true;
    public void poke() { if (held.cells.length > 0) held.cells[0] = 9; }
}
