package org.assertj.core.api;

/** The assertions on arrays of primitives. */
public final class PrimitiveArrays {
    private PrimitiveArrays() {}

    public static final class OfInt extends GroupAssert<OfInt, int[]> {
        OfInt(int[] actual) {
            super(actual);
        }

        public OfInt contains(int... values) {
            return all(values);
        }

        public OfInt doesNotContain(int... values) {
            return none(values);
        }

        public OfInt containsOnly(int... values) {
            return only(values);
        }

        public OfInt containsExactly(int... values) {
            return exactly(values);
        }

        public OfInt containsExactlyInAnyOrder(int... values) {
            return inAnyOrder(values);
        }

        public OfInt startsWith(int... values) {
            return starting(values);
        }

        public OfInt endsWith(int... values) {
            return ending(values);
        }
    }

    public static final class OfLong extends GroupAssert<OfLong, long[]> {
        OfLong(long[] actual) {
            super(actual);
        }

        public OfLong contains(long... values) {
            return all(values);
        }

        public OfLong doesNotContain(long... values) {
            return none(values);
        }

        public OfLong containsOnly(long... values) {
            return only(values);
        }

        public OfLong containsExactly(long... values) {
            return exactly(values);
        }

        public OfLong containsExactlyInAnyOrder(long... values) {
            return inAnyOrder(values);
        }

        public OfLong startsWith(long... values) {
            return starting(values);
        }

        public OfLong endsWith(long... values) {
            return ending(values);
        }
    }

    public static final class OfShort extends GroupAssert<OfShort, short[]> {
        OfShort(short[] actual) {
            super(actual);
        }

        public OfShort contains(short... values) {
            return all(values);
        }

        public OfShort containsExactly(short... values) {
            return exactly(values);
        }
    }

    public static final class OfByte extends GroupAssert<OfByte, byte[]> {
        OfByte(byte[] actual) {
            super(actual);
        }

        public OfByte contains(byte... values) {
            return all(values);
        }

        public OfByte doesNotContain(byte... values) {
            return none(values);
        }

        public OfByte containsOnly(byte... values) {
            return only(values);
        }

        public OfByte containsExactly(byte... values) {
            return exactly(values);
        }

        public OfByte containsExactlyInAnyOrder(byte... values) {
            return inAnyOrder(values);
        }

        public OfByte startsWith(byte... values) {
            return starting(values);
        }

        public OfByte endsWith(byte... values) {
            return ending(values);
        }
    }

    public static final class OfChar extends GroupAssert<OfChar, char[]> {
        OfChar(char[] actual) {
            super(actual);
        }

        public OfChar contains(char... values) {
            return all(values);
        }

        public OfChar doesNotContain(char... values) {
            return none(values);
        }

        public OfChar containsOnly(char... values) {
            return only(values);
        }

        public OfChar containsExactly(char... values) {
            return exactly(values);
        }

        public OfChar containsExactlyInAnyOrder(char... values) {
            return inAnyOrder(values);
        }

        public OfChar startsWith(char... values) {
            return starting(values);
        }

        public OfChar endsWith(char... values) {
            return ending(values);
        }
    }

    public static final class OfDouble extends GroupAssert<OfDouble, double[]> {
        OfDouble(double[] actual) {
            super(actual);
        }

        public OfDouble contains(double... values) {
            return all(values);
        }

        public OfDouble containsExactly(double... values) {
            return exactly(values);
        }
    }

    public static final class OfFloat extends GroupAssert<OfFloat, float[]> {
        OfFloat(float[] actual) {
            super(actual);
        }

        public OfFloat contains(float... values) {
            return all(values);
        }

        public OfFloat containsExactly(float... values) {
            return exactly(values);
        }
    }

    public static final class OfBoolean extends GroupAssert<OfBoolean, boolean[]> {
        OfBoolean(boolean[] actual) {
            super(actual);
        }

        public OfBoolean contains(boolean... values) {
            return all(values);
        }

        public OfBoolean containsExactly(boolean... values) {
            return exactly(values);
        }
    }
}
