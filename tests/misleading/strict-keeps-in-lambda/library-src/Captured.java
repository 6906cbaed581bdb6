public final class Captured {
    private final Runnable held;

    //@ ensures true;
    public /*@ strictly_pure @*/ Captured(int[] cells) { held = () -> { if (cells.length > 0) cells[0] = 9; }; }

    //@ ensures true;
    public void poke() { try { held.run(); } catch (Throwable ignored) {} }
}
