package fctd.runners;

import fctd.streams.Stage;
import java.util.Iterator;
import java.util.stream.BaseStream;

/** Going through whatever a test gives as its rows or its values. */
public final class Elements {
    private Elements() {}

    public interface Sink<T> {
        void accept(T element);
    }

    public static boolean isArray(Object source) {
        return source instanceof Object[] || source instanceof int[] || source instanceof long[]
                || source instanceof byte[] || source instanceof char[] || source instanceof short[]
                || source instanceof double[] || source instanceof float[] || source instanceof boolean[];
    }

    public static Object[] of(Object source) {
        Bag<Object> all = new Bag<>();
        each(source, all::add);
        return all.toArray();
    }

    /** Takes an array, an iterable, an iterator or a stream. Each element is made only when the last has been used. */
    public static void each(Object source, Sink<Object> sink) {
        if (source instanceof Object[] array) {
            for (Object element : array) {
                sink.accept(element);
            }
        } else if (isArray(source)) {
            eachPrimitive(source, sink);
        } else if (source instanceof Iterable<?> iterable) {
            drain(iterable.iterator(), sink);
        } else if (source instanceof Stage<?, ?> stream) {
            stream.drain(sink::accept);
            stream.close();
        } else if (source instanceof BaseStream<?, ?> stream) {
            drain(stream.iterator(), sink);
            stream.close();
        } else if (source instanceof Iterator<?> iterator) {
            drain(iterator, sink);
        } else {
            throw Mirror.fail("the framework gets no stream, iterable, iterator or array");
        }
    }

    static void drain(Iterator<?> iterator, Sink<Object> sink) {
        while (iterator.hasNext()) {
            sink.accept(iterator.next());
        }
    }

    private static void eachPrimitive(Object source, Sink<Object> sink) {
        if (source instanceof int[] array) {
            for (int element : array) {
                sink.accept(element);
            }
        } else if (source instanceof long[] array) {
            for (long element : array) {
                sink.accept(element);
            }
        } else if (source instanceof byte[] array) {
            for (byte element : array) {
                sink.accept(element);
            }
        } else if (source instanceof char[] array) {
            for (char element : array) {
                sink.accept(element);
            }
        } else if (source instanceof short[] array) {
            for (short element : array) {
                sink.accept(element);
            }
        } else if (source instanceof double[] array) {
            for (double element : array) {
                sink.accept(element);
            }
        } else if (source instanceof float[] array) {
            for (float element : array) {
                sink.accept(element);
            }
        } else {
            for (boolean element : (boolean[]) source) {
                sink.accept(element);
            }
        }
    }
}
