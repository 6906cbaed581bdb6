package fctd.streams;

import fctd.runners.Bag;
import fctd.runners.Mirror;
import java.util.LongSummaryStatistics;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A sequential stream of `long` values. */
public final class LongPipe extends Stage<Long, LongStream> implements LongStream {
    LongPipe(Plan<Long> plan) {
        super(plan);
    }

    @Override
    LongStream of(Plan<Long> next) {
        return new LongPipe(next);
    }

    public static LongStream over(long[] array, int from, int to) {
        return new LongPipe(Stage.<Long>slice(array.length, from, to, at -> array[(int) (long) at]));
    }

    /** Up to `to`, which is left out. */
    public static LongStream counting(long from, long to) {
        return new LongPipe(Stage.<Long>indexed(from, to, at -> at).ascending());
    }

    public static LongStream generating(LongSupplier supplier) {
        return new LongPipe(Stage.<Long>generated(supplier::getAsLong));
    }

    public static LongStream iterating(long seed, LongPredicate goesOn, LongUnaryOperator next) {
        return new LongPipe(Stage.<Long>iterated(seed, goesOn::test, next::applyAsLong));
    }

    public static LongStream joining(LongStream first, LongStream second) {
        return new LongPipe(Stage.<Long>joined(first, second));
    }

    private static OptionalLong optional(Cursor<Long> found) {
        return found == null ? OptionalLong.empty() : OptionalLong.of(found.current);
    }

    @Override
    public LongStream filter(LongPredicate keeps) {
        return filtered(keeps, it -> keeps.test(it));
    }

    @Override
    public LongStream map(LongUnaryOperator function) {
        return of(this.<Long>mapped(function, it -> function.applyAsLong(it)));
    }

    @Override
    public <U> Stream<U> mapToObj(LongFunction<? extends U> function) {
        return new Pipe<U>(this.<U>mapped(function, it -> function.apply(it)));
    }

    @Override
    public IntStream mapToInt(LongToIntFunction function) {
        return new IntPipe(this.<Integer>mapped(function, it -> function.applyAsInt(it)));
    }

    @Override
    public DoubleStream mapToDouble(LongToDoubleFunction function) {
        return new DoublePipe(this.<Double>mapped(function, it -> function.applyAsDouble(it)));
    }

    @Override
    public DoubleStream asDoubleStream() {
        return mapToDouble(it -> it);
    }

    @Override
    public Stream<Long> boxed() {
        return new Pipe<>(use());
    }

    @Override
    public LongStream flatMap(LongFunction<? extends LongStream> function) {
        return of(this.<Long>flattened(function, it -> function.apply(it)));
    }

    @Override
    public LongStream peek(LongConsumer action) {
        return peeked(action, it -> action.accept(it));
    }

    @Override
    public LongStream takeWhile(LongPredicate goesOn) {
        return takenWhile(goesOn, it -> goesOn.test(it));
    }

    @Override
    public LongStream dropWhile(LongPredicate drops) {
        return droppedWhile(drops, it -> drops.test(it));
    }

    @Override
    public void forEach(LongConsumer action) {
        each(action, it -> action.accept(it));
    }

    @Override
    public void forEachOrdered(LongConsumer action) {
        forEach(action);
    }

    @Override
    public long[] toArray() {
        Bag<Long> all = all();
        long[] array = new long[all.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = all.get(i);
        }
        return array;
    }

    @Override
    public long reduce(long start, LongBinaryOperator step) {
        return this.<Long>fold(step, start, (left, right) -> step.applyAsLong(left, right));
    }

    @Override
    public OptionalLong reduce(LongBinaryOperator step) {
        return optional(reduced(step, (left, right) -> step.applyAsLong(left, right)));
    }

    @Override
    public <R> R collect(Supplier<R> maker, ObjLongConsumer<R> step, BiConsumer<R, R> combiner) {
        return boxed().collect(maker, step::accept, combiner);
    }

    @Override
    public long sum() {
        return reduce(0, (left, right) -> left + right);
    }

    @Override
    public OptionalLong min() {
        return reduce((left, right) -> Math.min(left, right));
    }

    @Override
    public OptionalLong max() {
        return reduce((left, right) -> Math.max(left, right));
    }

    @Override
    public OptionalDouble average() {
        long[] all = toArray();
        if (all.length == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of((double) over(all, 0, all.length).sum() / all.length);
    }

    @Override
    public boolean anyMatch(LongPredicate passes) {
        return first(passes, it -> passes.test(it)) != null;
    }

    @Override
    public boolean allMatch(LongPredicate passes) {
        return first(passes, it -> !passes.test(it)) == null;
    }

    @Override
    public boolean noneMatch(LongPredicate passes) {
        return !anyMatch(passes);
    }

    @Override
    public OptionalLong findFirst() {
        return optional(first(this, it -> true));
    }

    @Override
    public OptionalLong findAny() {
        return findFirst();
    }

    @Override
    public PrimitiveIterator.OfLong iterator() {
        class Values extends Walk implements PrimitiveIterator.OfLong {
            @Override
            public long nextLong() {
                return super.next();
            }
        }
        return new Values();
    }

    @Override
    public LongSummaryStatistics summaryStatistics() {
        throw Mirror.unsupported("a stream's statistics");
    }

    @Override
    public Spliterator.OfLong spliterator() {
        throw Mirror.unsupported("a stream's spliterator");
    }
}
