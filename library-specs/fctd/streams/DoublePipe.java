package fctd.streams;

import fctd.runners.Bag;
import fctd.runners.Mirror;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A sequential stream of `double` values. */
public final class DoublePipe extends Stage<Double, DoubleStream> implements DoubleStream {
    DoublePipe(Plan<Double> plan) {
        super(plan);
    }

    @Override
    DoubleStream of(Plan<Double> next) {
        return new DoublePipe(next);
    }

    public static DoubleStream over(double[] array, int from, int to) {
        return new DoublePipe(Stage.<Double>slice(array.length, from, to, at -> array[(int) (long) at]));
    }

    /** The Javadoc leaves open how a sum is rounded. */
    public static double add(double sum, double next) {
        double total = sum + next;
        if (total - sum != next || total - next != sum) {
            throw Mirror.unsupported("a stream's sum of doubles that needs rounding");
        }
        return total;
    }

    public static DoubleStream generating(DoubleSupplier supplier) {
        return new DoublePipe(Stage.<Double>generated(supplier::getAsDouble));
    }

    public static DoubleStream iterating(double seed, DoublePredicate goesOn, DoubleUnaryOperator next) {
        return new DoublePipe(Stage.<Double>iterated(seed, goesOn::test, next::applyAsDouble));
    }

    public static DoubleStream joining(DoubleStream first, DoubleStream second) {
        return new DoublePipe(Stage.<Double>joined(first, second));
    }

    private static OptionalDouble optional(Cursor<Double> found) {
        return found == null ? OptionalDouble.empty() : OptionalDouble.of(found.current);
    }

    @Override
    public DoubleStream filter(DoublePredicate keeps) {
        return filtered(keeps, it -> keeps.test(it));
    }

    @Override
    public DoubleStream map(DoubleUnaryOperator function) {
        return of(this.<Double>mapped(function, it -> function.applyAsDouble(it)));
    }

    @Override
    public <U> Stream<U> mapToObj(DoubleFunction<? extends U> function) {
        return new Pipe<U>(this.<U>mapped(function, it -> function.apply(it)));
    }

    @Override
    public IntStream mapToInt(DoubleToIntFunction function) {
        return new IntPipe(this.<Integer>mapped(function, it -> function.applyAsInt(it)));
    }

    @Override
    public LongStream mapToLong(DoubleToLongFunction function) {
        return new LongPipe(this.<Long>mapped(function, it -> function.applyAsLong(it)));
    }

    @Override
    public Stream<Double> boxed() {
        return new Pipe<>(use());
    }

    @Override
    public DoubleStream flatMap(DoubleFunction<? extends DoubleStream> function) {
        return of(this.<Double>flattened(function, it -> function.apply(it)));
    }

    @Override
    public DoubleStream peek(DoubleConsumer action) {
        return peeked(action, it -> action.accept(it));
    }

    @Override
    public DoubleStream takeWhile(DoublePredicate goesOn) {
        return takenWhile(goesOn, it -> goesOn.test(it));
    }

    @Override
    public DoubleStream dropWhile(DoublePredicate drops) {
        return droppedWhile(drops, it -> drops.test(it));
    }

    @Override
    public void forEach(DoubleConsumer action) {
        each(action, it -> action.accept(it));
    }

    @Override
    public void forEachOrdered(DoubleConsumer action) {
        forEach(action);
    }

    @Override
    public double[] toArray() {
        Bag<Double> all = all();
        double[] array = new double[all.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = all.get(i);
        }
        return array;
    }

    @Override
    public double reduce(double start, DoubleBinaryOperator step) {
        return this.<Double>fold(step, start, (left, right) -> step.applyAsDouble(left, right));
    }

    @Override
    public OptionalDouble reduce(DoubleBinaryOperator step) {
        return optional(reduced(step, (left, right) -> step.applyAsDouble(left, right)));
    }

    @Override
    public <R> R collect(Supplier<R> maker, ObjDoubleConsumer<R> step, BiConsumer<R, R> combiner) {
        return boxed().collect(maker, step::accept, combiner);
    }

    @Override
    public double sum() {
        return reduce(0, DoublePipe::add);
    }

    @Override
    public OptionalDouble min() {
        return reduce((left, right) -> Math.min(left, right));
    }

    @Override
    public OptionalDouble max() {
        return reduce((left, right) -> Math.max(left, right));
    }

    @Override
    public OptionalDouble average() {
        double[] all = toArray();
        if (all.length == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(over(all, 0, all.length).sum() / all.length);
    }

    @Override
    public boolean anyMatch(DoublePredicate passes) {
        return first(passes, it -> passes.test(it)) != null;
    }

    @Override
    public boolean allMatch(DoublePredicate passes) {
        return first(passes, it -> !passes.test(it)) == null;
    }

    @Override
    public boolean noneMatch(DoublePredicate passes) {
        return !anyMatch(passes);
    }

    @Override
    public OptionalDouble findFirst() {
        return optional(first(this, it -> true));
    }

    @Override
    public OptionalDouble findAny() {
        return findFirst();
    }

    @Override
    public PrimitiveIterator.OfDouble iterator() {
        class Values extends Walk implements PrimitiveIterator.OfDouble {
            @Override
            public double nextDouble() {
                return super.next();
            }
        }
        return new Values();
    }

    @Override
    public DoubleSummaryStatistics summaryStatistics() {
        throw Mirror.unsupported("a stream's statistics");
    }

    @Override
    public Spliterator.OfDouble spliterator() {
        throw Mirror.unsupported("a stream's spliterator");
    }
}
