package fctd.streams;

import java.util.Iterator;

/** The elements of a stream, each made only when it is asked for. */
abstract class Cursor<T> {
    T current;

    /** False if there is no next element. */
    abstract boolean advance();

    final boolean found(T element) {
        current = element;
        return true;
    }

    static <T> Cursor<T> of(Iterator<? extends T> iterator) {
        return new Cursor<T>() {
            @Override
            boolean advance() {
                return iterator.hasNext() && found(iterator.next());
            }
        };
    }
}
