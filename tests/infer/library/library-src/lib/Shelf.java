package lib;

public final class Shelf {
    private final int[] items;
    private int count;

    /**
     * An empty shelf.
     *
     * @throws IllegalStateException if it is too small
     */
    public Shelf(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException();
        }
        items = new int[capacity];
    }

    /** How many items it holds. */
    public int size() {
        return count;
    }

    public boolean offer(int item) {
        if (count == items.length) {
            return false;
        }
        items[count++] = item;
        return true;
    }

    public int last() {
        if (count == 0) {
            throw new java.util.NoSuchElementException();
        }
        return items[count - 1];
    }

    public void show(Runnable listener) {
        listener.run();
    }
}
