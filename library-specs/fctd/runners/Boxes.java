package fctd.runners;

/** Conversions between boxed primitives. */
final class Boxes {
    private Boxes() {}

    /** Whether reflection takes the value for that type, by widening if need be. */
    static boolean fits(Class<?> type, Object value) {
        if (!Mirror.isPrimitive(type)) {
            return value == null || Mirror.isInstance(type, value);
        }
        if (Mirror.isInstance(Mirror.boxed(type), value)) {
            return true;
        }
        boolean isInt = value instanceof Byte || value instanceof Short || value instanceof Character;
        boolean isLong = isInt || value instanceof Integer;
        boolean isFloat = isLong || value instanceof Long;
        return type == short.class && value instanceof Byte
                || type == int.class && isInt
                || type == long.class && isLong
                || type == float.class && isFloat
                || type == double.class && (isFloat || value instanceof Float);
    }

    /** As a cast between the primitives does. */
    static Object cast(Class<?> type, Object value) {
        if (Mirror.isInstance(Mirror.boxed(type), value)) {
            return value;
        } else if (value instanceof Float real) {
            return (double) real;
        }
        long whole = whole(value);
        if (type == byte.class) {
            return (byte) whole;
        } else if (type == short.class) {
            return (short) whole;
        } else if (type == char.class) {
            return (char) whole;
        } else if (type == int.class) {
            return (int) whole;
        } else if (type == long.class) {
            return whole;
        } else if (type == float.class) {
            return (float) whole;
        }
        return (double) whole;
    }

    private static long whole(Object value) {
        if (value instanceof Byte number) {
            return number;
        } else if (value instanceof Short number) {
            return number;
        } else if (value instanceof Character unit) {
            return unit;
        } else if (value instanceof Integer number) {
            return number;
        }
        return (Long) value;
    }
}
