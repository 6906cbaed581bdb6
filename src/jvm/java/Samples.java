package fctd.samples;

import java.util.Comparator;
import java.util.function.*;

/**
 * Arguments for methods that take code. The JVM runs them, and the engine reads them as it reads a test's own classes.
 * None throws or changes anything.
 */
public final class Samples {
    private Samples() {}

    static int size(Object value) {
        if (value instanceof Integer) {
            return (Integer) value;
        }
        return value instanceof Key ? ((Key) value).number : value instanceof String ? ((String) value).length() : 0;
    }

    /** Equal to other objects than itself. */
    public static final class Key implements Comparable<Key> {
        final int number;

        public Key(int number) { this.number = number; }
        public boolean equals(Object other) { return other instanceof Key && ((Key) other).number == number; }
        public int hashCode() { return number % 3; }
        public int compareTo(Key other) { return number < other.number ? -1 : number == other.number ? 0 : 1; }
        public String toString() { return "key" + number; }
    }

    public static final class Ascending implements Comparator<Object> {
        public int compare(Object a, Object b) { return size(a) < size(b) ? -1 : size(a) == size(b) ? 0 : 1; }
    }

    public static final class Descending implements Comparator<Object> {
        public int compare(Object a, Object b) { return size(b) < size(a) ? -2 : size(a) == size(b) ? 0 : 2; }
    }

    public static final class IsEven implements Predicate<Object> {
        public boolean test(Object value) { return size(value) % 2 == 0; }
    }

    public static final class Same implements UnaryOperator<Object> {
        public Object apply(Object value) { return value; }
    }

    public static final class Parity implements UnaryOperator<Object> {
        public Object apply(Object value) { return size(value) % 2 == 0 ? null : (Object) 1; }
    }

    public static final class Second implements BinaryOperator<Object> {
        public Object apply(Object first, Object second) { return second; }
    }

    public static final class Neither implements BinaryOperator<Object> {
        public Object apply(Object first, Object second) { return null; }
    }

    public static final class Ignore implements Consumer<Object>, Runnable {
        public void accept(Object value) {}
        public void run() {}
    }

    public static final class IgnoreBoth implements BiConsumer<Object, Object> {
        public void accept(Object first, Object second) {}
    }

    public static final class Seven implements Supplier<Object> {
        public Object get() { return 7; }
    }

    public static final class Size implements ToIntFunction<Object>, ToLongFunction<Object>, ToDoubleFunction<Object> {
        public int applyAsInt(Object value) { return size(value); }
        public long applyAsLong(Object value) { return size(value); }
        public double applyAsDouble(Object value) { return size(value); }
    }

    public static final class Twice
            implements IntUnaryOperator, IntToLongFunction, IntToDoubleFunction, IntFunction<Object> {
        public int applyAsInt(int value) { return 2 * value; }
        public long applyAsLong(int value) { return 2L * value; }
        public double applyAsDouble(int value) { return 2.0 * value; }
        public Object apply(int value) { return 2 * value; }
    }

    public static final class Sum implements IntBinaryOperator, LongBinaryOperator {
        public int applyAsInt(int a, int b) { return a + b; }
        public long applyAsLong(long a, long b) { return a + b; }
    }
}
