package fctd.runners;

/** A list that needs no contract of the JDK's, and that no call of a library can change. */
public final class Bag<T> {
    private Object[] items = new Object[8];
    private int size;

    public int size() {
        return size;
    }

    @SuppressWarnings("unchecked")
    public T get(int at) {
        return (T) items[at];
    }

    public void set(int at, T item) {
        items[at] = item;
    }

    public void add(T item) {
        if (size == items.length) {
            items = toArray(2 * size);
        }
        items[size++] = item;
    }

    public Object[] toArray() {
        return toArray(size);
    }

    private Object[] toArray(int length) {
        Object[] copy = new Object[length];
        for (int i = 0; i < size; i++) {
            copy[i] = items[i];
        }
        return copy;
    }
}
