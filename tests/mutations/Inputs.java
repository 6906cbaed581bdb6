package oracle;

import java.lang.reflect.Field;
import java.util.*;

/** Makes the inputs of a method: all of them while they hold no int, long or array, and otherwise random ones. */
final class Inputs {
    private static final int SAMPLES = 3000;
    private static final long[] EDGES = {0, 1L << 7, 1L << 8, 1L << 15, 1L << 16, 1L << 30, 1L << 31, 1L << 63};

    /** The objects and arrays of the current input. */
    final List<Object> heap = new ArrayList<>();
    boolean isExhaustive = true;

    private final Random random = new Random(Long.getLong("seed"));
    /** An odometer over the choices that make an input: each digit, and its base. */
    private final List<int[]> digits = new ArrayList<>();
    private int position, samples;

    /** Moves on to the next input, if there is one. */
    boolean advance() {
        heap.clear();
        position = 0;
        if (!isExhaustive) return ++samples < SAMPLES;
        for (int at = digits.size() - 1; at >= 0; digits.remove(at--)) {
            if (++digits.get(at)[0] < digits.get(at)[1]) return true;
        }
        return false;
    }

    private int choose(int count) {
        if (!isExhaustive) return random.nextInt(count);
        if (position == digits.size()) digits.add(new int[] {0, count});
        return digits.get(position++)[0];
    }

    /** Most inputs hold small numbers only, so that they meet preconditions about indices. */
    private long number() {
        isExhaustive = false;
        return switch (random.nextInt(1 + samples % 5)) {
            case 0 -> random.nextInt(7) - 1;
            case 2 -> random.nextInt(241) - 120;
            case 4 -> random.nextLong() >> random.nextInt(64);
            case 3 -> (EDGES[random.nextInt(EDGES.length)] + random.nextInt(3) - 1) * (random.nextBoolean() ? 1 : -1);
            default -> random.nextInt(3);
        };
    }

    Object make(Class<?> type, boolean isNullable) throws ReflectiveOperationException {
        if (type == boolean.class) return choose(2) == 1;
        if (type == byte.class) return (byte) choose(1 << 8);
        if (type == short.class) return (short) choose(1 << 16);
        if (type == int.class) return (int) number();
        if (type == long.class) return number();
        if (isNullable && choose(4) == 0) return null;
        for (Object alias : heap) {
            if (type.isInstance(alias) && choose(2) == 0) return alias;
        }
        if (type == int[].class) {
            isExhaustive = false;
            int[] array = new int[choose(7)];
            Arrays.setAll(array, at -> (int) number());
            if (choose(3) == 0) Arrays.sort(array);
            heap.add(array);
            return array;
        }
        Object object = type.getConstructor().newInstance();
        heap.add(object);
        for (Field field : type.getFields()) field.set(object, make(field.getType(), false));
        return object;
    }
}
