import java.io.*;
import java.util.*;
import java.util.function.*;

/**
 * The code of a program's own: arrays, functions and subclasses, which no member of the library could make. Programs
 * call the public methods as they call any other. Those that return nothing fill a new object.
 */
public final class Samples {
    private Samples() { }

    public static void fill(Collection<Object> all, Object a, Object b, Object c) {
        all.add(a);
        all.add(b);
        all.add(c);
    }

    public static void fill(Map<Object, Object> map, Object a, Object b, Object c) {
        map.put(a, b);
        map.put(b, c);
        map.put(c, c);
    }

    public static boolean[] booleans(boolean a, boolean b) { return new boolean[] {a, b, a}; }
    public static byte[] bytes(byte a, byte b, byte c) { return new byte[] {a, b, c}; }
    public static short[] shorts(short a, short b) { return new short[] {a, b, a}; }
    public static char[] chars(char a, char b, char c) { return new char[] {a, b, c}; }
    public static int[] ints(int a, int b, int c) { return new int[] {a, b, c}; }
    public static long[] longs(long a, long b) { return new long[] {a, b}; }
    public static float[] floats(float a, float b) { return new float[] {a, b, a}; }
    public static double[] doubles(double a, double b) { return new double[] {a, b, a}; }
    public static Object[] objects(Object a, Object b, Object c) { return new Object[] {a, b, c}; }
    public static Object[] objects(Object a) { return new Object[] {a}; }
    public static Object[] noObjects() { return new Object[0]; }
    public static String[] strings(String a, String b) { return new String[] {a, b, a, b}; }

    public static Class<?> objectClass() { return Object.class; }
    public static Class<?> stringClass() { return String.class; }
    public static Class<?> integerClass() { return Integer.class; }
    public static Class<?> arrayClass() { return String[].class; }
    public static Class<?> enumClass() { return Size.class; }
    public static OutputStream nowhere() { return System.out; }

    public static Predicate<Object> equalTo(Object wanted) { return it -> Objects.equals(wanted, it); }
    public static Predicate<Object> answering(boolean answer) { return it -> answer; }
    public static Predicate<Object> everyOther(int[] count) { return it -> count[0]++ % 2 == 0; }
    public static Predicate<Object> addingTo(Collection<Object> all) { return it -> all.size() < 6 && all.add(it); }
    public static Consumer<Object> counting(int[] count) { return it -> count[0]++; }
    public static Consumer<Object> removingFrom(Collection<Object> all) { return it -> all.remove(it); }
    public static BiConsumer<Object, Object> countingPairs(int[] count) { return (key, value) -> count[0]++; }
    public static BiConsumer<Object, Object> clearing(Map<?, ?> map) { return (key, value) -> map.clear(); }
    public static UnaryOperator<Object> constant(Object value) { return it -> value; }
    public static UnaryOperator<Object> failingAtZero(int[] count) { return it -> 6 / count[0]--; }
    public static UnaryOperator<Object> puttingIn(Map<Object, Object> map) { return it -> map.put("z", it); }
    public static BinaryOperator<Object> choosing(boolean isFirst) { return (a, b) -> isFirst ? a : b; }
    public static BinaryOperator<Object> takingFrom(Map<?, ?> map) { return (key, value) -> map.remove(key); }
    public static Supplier<Object> supplying(Object value) { return () -> value; }
    public static IntFunction<Object[]> arrays(int spare) { return length -> new Object[length + (spare & 3)]; }
    public static IntUnaryOperator adding(int step) { return it -> it + step; }
    public static IntBinaryOperator subtracting() { return (a, b) -> a - b; }
    public static LongUnaryOperator doubling() { return it -> 2 * it; }
    public static LongBinaryOperator multiplying() { return (a, b) -> a * b; }
    public static DoubleBinaryOperator dividing() { return (a, b) -> a / b; }
    public static ToIntFunction<Object> hashing() { return it -> it.hashCode(); }
    public static Runnable ticking(int[] count) { return () -> count[0]++; }
    public static Comparator<Object> byText() { return (a, b) -> String.valueOf(a).compareTo(String.valueOf(b)); }
    public static Comparator<Object> alwaysGiving(int sign) { return (a, b) -> sign; }

    enum Size { SMALL, LARGE { } }

    public static Enum<?> size(boolean isSmall) { return isSmall ? Size.SMALL : Size.LARGE; }

    /** A key whose rank is the first element of an array, which the program may go on to change. */
    private record Key(int[] rank) implements Comparable<Key> {
        @Override public int compareTo(Key other) { return Integer.compare(rank[0], other.rank[0]); }
        @Override public boolean equals(Object other) { return other instanceof Key key && key.rank[0] == rank[0]; }
        @Override public int hashCode() { return rank[0] / 2; }
        @Override public String toString() { return "key" + rank[0]; }
    }

    public static Comparable<?> key(int rank) { return new Key(new int[] {rank}); }
    public static Comparable<?> movableKey(int[] rank) { return new Key(rank); }

    public static Object odd(boolean equalsAll, String text) {
        return new Object() {
            @Override public boolean equals(Object other) { return equalsAll; }
            @Override public int hashCode() { return 1; }
            @Override public String toString() { return text; }
        };
    }

    public static Object watched(int[] count) {
        return new Object() {
            @Override public boolean equals(Object other) { return count[0]++ < 0 || other == this; }
            @Override public int hashCode() { return 0 * count[0]++; }
            @Override public String toString() { return "watched" + count[0]++; }
        };
    }

    /** Its `equals` throws at any object but another of its kind, and its `toString` at a negative rank. */
    private record Touchy(int rank) {
        @Override public boolean equals(Object other) { return ((Touchy) other).rank == rank; }
        @Override public int hashCode() { return rank / 2; }
        @Override public String toString() { return new StringBuilder("t").append("0123".charAt(rank)).toString(); }
    }

    public static Object touchy(int rank) { return new Touchy(rank); }

    /** Nearly every method of this one throws. */
    public static Object staleView() {
        List<Object> list = new ArrayList<>();
        List<Object> view = list.subList(0, 0);
        list.add("a");
        return view;
    }

    public static CharSequence sequence(String units, String text) {
        return new CharSequence() {
            @Override public int length() { return units.length(); }
            @Override public char charAt(int index) { return units.charAt(index); }
            @Override public CharSequence subSequence(int begin, int end) { return units.substring(begin, end); }
            @Override public String toString() { return text; }
        };
    }

    public static AbstractList<Object> listOver(Object[] cells) {
        return new AbstractList<>() {
            @Override public int size() { return cells.length; }
            @Override public Object get(int index) { return cells[index]; }

            @Override
            public Object set(int index, Object item) {
                Object old = cells[index];
                cells[index] = item;
                return old;
            }
        };
    }

    public static AbstractSet<Object> setOver(Collection<Object> all) {
        return new AbstractSet<>() {
            @Override public int size() { return all.size(); }
            @Override public Iterator<Object> iterator() { return all.iterator(); }
        };
    }

    public static AbstractMap<Object, Object> mapOver(Map<Object, Object> map) {
        return new AbstractMap<>() {
            @Override public Set<Entry<Object, Object>> entrySet() { return map.entrySet(); }
        };
    }

    @SuppressWarnings("serial")
    public static ArrayList<Object> watchedList(int[] count) {
        return new ArrayList<>() {
            @Override public boolean add(Object item) { return super.add(item) && count[0]++ > 0; }
            @Override public boolean contains(Object item) { return count[0]++ > 1; }
        };
    }

    @SuppressWarnings("serial")
    public static LinkedHashMap<Object, Object> cache(boolean isByAccess) {
        return new LinkedHashMap<>(4, 0.75f, isByAccess) {
            @Override protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) { return size() > 2; }
        };
    }
}
