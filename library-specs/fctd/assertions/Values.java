package fctd.assertions;

import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;

/** The comparisons that the libraries of fluent assertions share. */
public final class Values {
    private Values() {}

    /** Arrays are compared by their elements. Some releases do not ask an object whether it equals itself. */
    public static boolean areEqual(Object actual, Object expected) {
        if (actual == null) {
            return expected == null;
        } else if (Elements.isArray(actual)) {
            return Objects.deepEquals(actual, expected);
        }
        return actual.equals(expected) || (actual == expected && Mirror.either());
    }

    /** A map may refuse to look for null, which releases treat differently. */
    public static boolean hasKey(Map<?, ?> map, Object key) {
        try {
            return map.containsKey(key);
        } catch (NullPointerException refused) {
            throw Mirror.unsupported("a key that the map refuses");
        }
    }

    /** For two answers that different releases give. */
    public static boolean oneOf(boolean one, boolean other) {
        return one == other ? one : Mirror.either();
    }

    public static boolean isWhole(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte
                || value instanceof Character;
    }

    public static long whole(Object value) {
        return value instanceof Character unit ? unit : ((Number) value).longValue();
    }

    public static boolean isFinite(double value) {
        return value - value == 0;
    }

    @SuppressWarnings("unchecked")
    public static int compare(Object actual, Object other) {
        return ((Comparable<Object>) actual).compareTo(other);
    }

    /** The ways in which two groups of elements may agree, under some equality. */
    public static final class Group {
        public final Object[] elements;
        private final BiPredicate<Object, Object> equality;

        public Group(Object source, BiPredicate<Object, Object> equality) {
            elements = Elements.of(source);
            this.equality = equality;
        }

        /** -1 if there is none from there on. */
        public int indexOf(Object value, int from) {
            for (int at = from; at < elements.length; at++) {
                if (equality.test(elements[at], value)) {
                    return at;
                }
            }
            return -1;
        }

        public boolean has(Object value) {
            return indexOf(value, 0) >= 0;
        }

        public boolean hasAll(Object[] values) {
            for (Object value : values) {
                if (!has(value)) {
                    return false;
                }
            }
            return true;
        }

        public boolean hasAny(Object[] values) {
            for (Object value : values) {
                if (has(value)) {
                    return true;
                }
            }
            return false;
        }

        /** Each value needs an element of its own. */
        public boolean hasEach(Object[] values) {
            boolean[] isTaken = new boolean[elements.length];
            for (Object value : values) {
                int at = 0;
                while (at < elements.length && (isTaken[at] || !equality.test(elements[at], value))) {
                    at++;
                }
                if (at == elements.length) {
                    return false;
                }
                isTaken[at] = true;
            }
            return true;
        }

        /** One after the other, from that position. */
        public boolean hasAt(Object[] values, int from) {
            boolean fits = from >= 0 && from + values.length <= elements.length;
            for (int i = 0; fits && i < values.length; i++) {
                fits = equality.test(elements[from + i], values[i]);
            }
            return fits;
        }

        /** In that order, with any others between them. */
        public boolean hasInOrder(Object[] values) {
            int next = 0;
            for (int at = 0; at < elements.length && next < values.length; at++) {
                next += equality.test(elements[at], values[next]) ? 1 : 0;
            }
            return next == values.length;
        }

        public boolean is(Object[] values) {
            return elements.length == values.length && hasAt(values, 0);
        }

        public boolean isPermutationOf(Object[] values) {
            return elements.length == values.length && (hasAt(values, 0) || hasEach(values));
        }

        public boolean hasDuplicates() {
            for (int at = 0; at < elements.length; at++) {
                if (indexOf(elements[at], at + 1) >= 0) {
                    return true;
                }
            }
            return false;
        }

        /** Each neighbour's comparison with the next is at most `most`. */
        public boolean isSorted(int most) {
            for (int at = 1; at < elements.length; at++) {
                if (compare(elements[at - 1], elements[at]) > most) {
                    return false;
                }
            }
            return true;
        }
    }
}
