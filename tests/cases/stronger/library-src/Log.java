public final class Log {
    private int[] slots = new int[8];
    private int used;

    public Log() {}

    public void add(int entry) {
        if (used == slots.length) {
            throw new IllegalStateException();
        }
        slots[used++] = entry;
    }

    public void addTwice(int entry) {
        add(entry);
        add(entry);
    }

    public void clearUncounted() {
        used = 0;
    }

    public void reset() {
        slots = new int[4];
        used = 0;
    }

    public void resetKeepingRoom() {
        reset();
    }

    public int size() {
        return used;
    }
}
