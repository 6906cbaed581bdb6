package org.assertj.core.api;

import fctd.runners.Mirror;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.data.Offset;

public class Assertions {
    protected Assertions() {}

    public static Numbers.OfInt assertThat(int actual) {
        return new Numbers.OfInt(actual);
    }

    public static Numbers.OfInt assertThat(Integer actual) {
        return new Numbers.OfInt(actual);
    }

    public static PrimitiveArrays.OfInt assertThat(int[] actual) {
        return new PrimitiveArrays.OfInt(actual);
    }

    public static Numbers.OfLong assertThat(long actual) {
        return new Numbers.OfLong(actual);
    }

    public static Numbers.OfLong assertThat(Long actual) {
        return new Numbers.OfLong(actual);
    }

    public static PrimitiveArrays.OfLong assertThat(long[] actual) {
        return new PrimitiveArrays.OfLong(actual);
    }

    public static Numbers.OfShort assertThat(short actual) {
        return new Numbers.OfShort(actual);
    }

    public static Numbers.OfShort assertThat(Short actual) {
        return new Numbers.OfShort(actual);
    }

    public static PrimitiveArrays.OfShort assertThat(short[] actual) {
        return new PrimitiveArrays.OfShort(actual);
    }

    public static Numbers.OfByte assertThat(byte actual) {
        return new Numbers.OfByte(actual);
    }

    public static Numbers.OfByte assertThat(Byte actual) {
        return new Numbers.OfByte(actual);
    }

    public static PrimitiveArrays.OfByte assertThat(byte[] actual) {
        return new PrimitiveArrays.OfByte(actual);
    }

    public static Numbers.OfChar assertThat(char actual) {
        return new Numbers.OfChar(actual);
    }

    public static Numbers.OfChar assertThat(Character actual) {
        return new Numbers.OfChar(actual);
    }

    public static PrimitiveArrays.OfChar assertThat(char[] actual) {
        return new PrimitiveArrays.OfChar(actual);
    }

    public static Numbers.OfDouble assertThat(double actual) {
        return new Numbers.OfDouble(actual);
    }

    public static Numbers.OfDouble assertThat(Double actual) {
        return new Numbers.OfDouble(actual);
    }

    public static PrimitiveArrays.OfDouble assertThat(double[] actual) {
        return new PrimitiveArrays.OfDouble(actual);
    }

    public static Numbers.OfFloat assertThat(float actual) {
        return new Numbers.OfFloat(actual);
    }

    public static Numbers.OfFloat assertThat(Float actual) {
        return new Numbers.OfFloat(actual);
    }

    public static PrimitiveArrays.OfFloat assertThat(float[] actual) {
        return new PrimitiveArrays.OfFloat(actual);
    }

    public static BooleanAssert assertThat(boolean actual) {
        return new BooleanAssert(actual);
    }

    public static BooleanAssert assertThat(Boolean actual) {
        return new BooleanAssert(actual);
    }

    public static PrimitiveArrays.OfBoolean assertThat(boolean[] actual) {
        return new PrimitiveArrays.OfBoolean(actual);
    }

    public static StringAssert assertThat(String actual) {
        return new StringAssert(actual);
    }

    public static StringAssert assertThat(StringBuilder actual) {
        return new StringAssert(actual);
    }

    public static StringAssert assertThat(StringBuffer actual) {
        return new StringAssert(actual);
    }

    public static StringAssert assertThat(CharSequence actual) {
        return new StringAssert(actual);
    }

    public static <T> ListAssert<T> assertThat(T[] actual) {
        return new ListAssert<>(actual);
    }

    public static <T> ListAssert<T> assertThat(Iterable<? extends T> actual) {
        return new ListAssert<>(actual);
    }

    public static <K, V> MapAssert<K, V> assertThat(Map<K, V> actual) {
        return new MapAssert<>(actual);
    }

    public static <T> OptionalAssert<T> assertThat(Optional<T> actual) {
        return new OptionalAssert<>(actual);
    }

    public static ThrowableAssert assertThat(Throwable actual) {
        return new ThrowableAssert(actual);
    }

    public static <T extends Comparable<? super T>> GenericComparableAssert<T> assertThat(T actual) {
        return new GenericComparableAssert<>(actual);
    }

    public static <T> ObjectAssert<T> assertThat(T actual) {
        return new ObjectAssert<>(actual);
    }

    public static <T> ListAssert<T> assertThat(Stream<? extends T> actual) {
        return new ListAssert<T>(actual == null ? null : new java.util.ArrayList<T>(actual.toList()));
    }

    // These have an `isEqualTo` of their own, which must not be taken for the usual one.

    public static ObjectAssert<Object> assertThat(java.math.BigDecimal actual) {
        throw Mirror.unsupported("AssertJ's assertions on `BigDecimal`");
    }

    public static ObjectAssert<Object> assertThat(java.math.BigInteger actual) {
        throw Mirror.unsupported("AssertJ's assertions on `BigInteger`");
    }

    public static ObjectAssert<Object> assertThat(java.util.Date actual) {
        throw Mirror.unsupported("AssertJ's assertions on `Date`");
    }

    public static ObjectAssert<Object> assertThat(java.time.Instant actual) {
        throw Mirror.unsupported("AssertJ's assertions on `Instant`");
    }

    public static ObjectAssert<Object> assertThat(java.time.LocalDate actual) {
        throw Mirror.unsupported("AssertJ's assertions on `LocalDate`");
    }

    public static ObjectAssert<Object> assertThat(java.time.LocalTime actual) {
        throw Mirror.unsupported("AssertJ's assertions on `LocalTime`");
    }

    public static ObjectAssert<Object> assertThat(java.time.LocalDateTime actual) {
        throw Mirror.unsupported("AssertJ's assertions on `LocalDateTime`");
    }

    public static ObjectAssert<Object> assertThat(java.time.OffsetTime actual) {
        throw Mirror.unsupported("AssertJ's assertions on `OffsetTime`");
    }

    public static ObjectAssert<Object> assertThat(java.time.OffsetDateTime actual) {
        throw Mirror.unsupported("AssertJ's assertions on `OffsetDateTime`");
    }

    public static ObjectAssert<Object> assertThat(java.time.ZonedDateTime actual) {
        throw Mirror.unsupported("AssertJ's assertions on `ZonedDateTime`");
    }

    public static ObjectAssert<Object> assertThat(java.time.YearMonth actual) {
        throw Mirror.unsupported("AssertJ's assertions on `YearMonth`");
    }

    public static ObjectAssert<Object> assertThat(java.util.stream.IntStream actual) {
        throw Mirror.unsupported("AssertJ's assertions on `IntStream`");
    }

    public static ObjectAssert<Object> assertThat(java.util.stream.LongStream actual) {
        throw Mirror.unsupported("AssertJ's assertions on `LongStream`");
    }

    public static ObjectAssert<Object> assertThat(java.util.stream.DoubleStream actual) {
        throw Mirror.unsupported("AssertJ's assertions on `DoubleStream`");
    }

    public static ObjectAssert<Object> assertThat(java.nio.file.Path actual) {
        throw Mirror.unsupported("AssertJ's assertions on `Path`");
    }

    public static Throwable catchThrowable(ThrowingCallable code) {
        return Mirror.caught(Throwable.class, () -> code.call());
    }

    public static ThrowableAssert assertThatCode(ThrowingCallable code) {
        return new ThrowableAssert(catchThrowable(code));
    }

    public static ThrowableAssert assertThatThrownBy(ThrowingCallable code) {
        return assertThatCode(code).isNotNull();
    }

    public static ThrowableAssert.OfType assertThatExceptionOfType(Class<? extends Throwable> type) {
        return new ThrowableAssert.OfType(java.util.Objects.requireNonNull(type));
    }

    public static ThrowableAssert.OfType assertThatNoException() {
        return new ThrowableAssert.OfType(null);
    }

    public static ThrowableAssert.OfType assertThatIllegalArgumentException() {
        return assertThatExceptionOfType(IllegalArgumentException.class);
    }

    public static ThrowableAssert.OfType assertThatIllegalStateException() {
        return assertThatExceptionOfType(IllegalStateException.class);
    }

    public static ThrowableAssert.OfType assertThatNullPointerException() {
        return assertThatExceptionOfType(NullPointerException.class);
    }

    public static ThrowableAssert.OfType assertThatIndexOutOfBoundsException() {
        return assertThatExceptionOfType(IndexOutOfBoundsException.class);
    }

    public static ThrowableAssert.OfType assertThatIOException() {
        return assertThatExceptionOfType(java.io.IOException.class);
    }

    public static <T> T fail(String message) {
        assert false;
        return null;
    }

    public static <T> T fail(String message, Throwable cause) {
        assert false;
        return null;
    }

    public static <T> T failBecauseExceptionWasNotThrown(Class<? extends Throwable> type) {
        assert false;
        return null;
    }

    public static <K, V> Map.Entry<K, V> entry(K key, V value) {
        return new java.util.AbstractMap.SimpleImmutableEntry<>(key, value);
    }

    public static Offset<Double> within(Double value) {
        return Offset.offset(value);
    }

    public static Offset<Double> offset(Double value) {
        return Offset.offset(value);
    }

    public static Offset<Double> withPrecision(Double value) {
        return Offset.offset(value);
    }

    public static Offset<Double> byLessThan(Double value) {
        return Offset.strictOffset(value);
    }

    public static Offset<Float> within(Float value) {
        return Offset.offset(value);
    }

    public static Offset<Float> offset(Float value) {
        return Offset.offset(value);
    }

    public static Offset<Float> withPrecision(Float value) {
        return Offset.offset(value);
    }

    public static Offset<Float> byLessThan(Float value) {
        return Offset.strictOffset(value);
    }
}
