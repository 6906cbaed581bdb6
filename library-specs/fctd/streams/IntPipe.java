package fctd.streams;

import fctd.runners.Bag;
import fctd.runners.Mirror;
import java.util.IntSummaryStatistics;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A sequential stream of `int` values. */
public final class IntPipe extends Stage<Integer, IntStream> implements IntStream {
    IntPipe(Plan<Integer> plan) {
        super(plan);
    }

    @Override
    IntStream of(Plan<Integer> next) {
        return new IntPipe(next);
    }

    public static IntStream over(int[] array, int from, int to) {
        return new IntPipe(Stage.<Integer>slice(array.length, from, to, at -> array[(int) (long) at]));
    }

    /** Up to `to`, which is left out. */
    public static IntStream counting(long from, long to) {
        return new IntPipe(Stage.<Integer>indexed(from, to, at -> (int) (long) at).ascending());
    }

    public static IntStream generating(IntSupplier supplier) {
        return new IntPipe(Stage.<Integer>generated(supplier::getAsInt));
    }

    public static IntStream iterating(int seed, IntPredicate goesOn, IntUnaryOperator next) {
        return new IntPipe(Stage.<Integer>iterated(seed, goesOn::test, next::applyAsInt));
    }

    public static IntStream joining(IntStream first, IntStream second) {
        return new IntPipe(Stage.<Integer>joined(first, second));
    }

    private static OptionalInt optional(Cursor<Integer> found) {
        return found == null ? OptionalInt.empty() : OptionalInt.of(found.current);
    }

    @Override
    public IntStream filter(IntPredicate keeps) {
        return filtered(keeps, it -> keeps.test(it));
    }

    @Override
    public IntStream map(IntUnaryOperator function) {
        return of(this.<Integer>mapped(function, it -> function.applyAsInt(it)));
    }

    @Override
    public <U> Stream<U> mapToObj(IntFunction<? extends U> function) {
        return new Pipe<U>(this.<U>mapped(function, it -> function.apply(it)));
    }

    @Override
    public LongStream mapToLong(IntToLongFunction function) {
        return new LongPipe(this.<Long>mapped(function, it -> function.applyAsLong(it)));
    }

    @Override
    public DoubleStream mapToDouble(IntToDoubleFunction function) {
        return new DoublePipe(this.<Double>mapped(function, it -> function.applyAsDouble(it)));
    }

    @Override
    public LongStream asLongStream() {
        return mapToLong(it -> it);
    }

    @Override
    public DoubleStream asDoubleStream() {
        return mapToDouble(it -> it);
    }

    @Override
    public Stream<Integer> boxed() {
        return new Pipe<>(use());
    }

    @Override
    public IntStream flatMap(IntFunction<? extends IntStream> function) {
        return of(this.<Integer>flattened(function, it -> function.apply(it)));
    }

    @Override
    public IntStream peek(IntConsumer action) {
        return peeked(action, it -> action.accept(it));
    }

    @Override
    public IntStream takeWhile(IntPredicate goesOn) {
        return takenWhile(goesOn, it -> goesOn.test(it));
    }

    @Override
    public IntStream dropWhile(IntPredicate drops) {
        return droppedWhile(drops, it -> drops.test(it));
    }

    @Override
    public void forEach(IntConsumer action) {
        each(action, it -> action.accept(it));
    }

    @Override
    public void forEachOrdered(IntConsumer action) {
        forEach(action);
    }

    @Override
    public int[] toArray() {
        Bag<Integer> all = all();
        int[] array = new int[all.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = all.get(i);
        }
        return array;
    }

    @Override
    public int reduce(int start, IntBinaryOperator step) {
        return this.<Integer>fold(step, start, (left, right) -> step.applyAsInt(left, right));
    }

    @Override
    public OptionalInt reduce(IntBinaryOperator step) {
        return optional(reduced(step, (left, right) -> step.applyAsInt(left, right)));
    }

    @Override
    public <R> R collect(Supplier<R> maker, ObjIntConsumer<R> step, BiConsumer<R, R> combiner) {
        return boxed().collect(maker, step::accept, combiner);
    }

    @Override
    public int sum() {
        return reduce(0, (left, right) -> left + right);
    }

    @Override
    public OptionalInt min() {
        return reduce((left, right) -> Math.min(left, right));
    }

    @Override
    public OptionalInt max() {
        return reduce((left, right) -> Math.max(left, right));
    }

    @Override
    public OptionalDouble average() {
        return asLongStream().average();
    }

    @Override
    public boolean anyMatch(IntPredicate passes) {
        return first(passes, it -> passes.test(it)) != null;
    }

    @Override
    public boolean allMatch(IntPredicate passes) {
        return first(passes, it -> !passes.test(it)) == null;
    }

    @Override
    public boolean noneMatch(IntPredicate passes) {
        return !anyMatch(passes);
    }

    @Override
    public OptionalInt findFirst() {
        return optional(first(this, it -> true));
    }

    @Override
    public OptionalInt findAny() {
        return findFirst();
    }

    @Override
    public PrimitiveIterator.OfInt iterator() {
        class Values extends Walk implements PrimitiveIterator.OfInt {
            @Override
            public int nextInt() {
                return super.next();
            }
        }
        return new Values();
    }

    @Override
    public IntSummaryStatistics summaryStatistics() {
        throw Mirror.unsupported("a stream's statistics");
    }

    @Override
    public Spliterator.OfInt spliterator() {
        throw Mirror.unsupported("a stream's spliterator");
    }
}
