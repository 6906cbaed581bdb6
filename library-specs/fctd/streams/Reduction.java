package fctd.streams;

import fctd.runners.Mirror;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collector;

/** A collector for sequential streams, which never combine two results. */
public final class Reduction<T, A, R> implements Collector<T, A, R> {
    private final Supplier<A> maker;
    private final BiConsumer<A, T> step;
    private final Function<A, R> finisher;

    public Reduction(Supplier<A> maker, BiConsumer<A, T> step, Function<A, R> finisher) {
        this.maker = maker;
        this.step = step;
        this.finisher = finisher;
    }

    /** One whose container is its result. */
    public static <T, R> Collector<T, R, R> into(Supplier<R> maker, BiConsumer<R, T> step) {
        return new Reduction<T, R, R>(maker, step, it -> it);
    }

    /** One that gives `next` whatever `feed` makes of each element. */
    public static <T, U, A, R> Collector<T, A, R> feeding(Collector<U, A, R> next, BiConsumer<T, Consumer<U>> feed) {
        BiConsumer<A, U> step = next.accumulator();
        BiConsumer<A, T> fed = (all, it) -> feed.accept(it, part -> step.accept(all, part));
        return new Reduction<T, A, R>(next.supplier(), fed, finisherOf(next));
    }

    /** A collector may say that it needs none. */
    @SuppressWarnings("unchecked")
    public static <A, R> Function<A, R> finisherOf(Collector<?, A, R> collector) {
        if (collector instanceof Reduction || !collector.characteristics().contains(Characteristics.IDENTITY_FINISH)) {
            return collector.finisher();
        }
        return it -> (R) it;
    }

    @Override
    public Supplier<A> supplier() {
        return maker;
    }

    @Override
    public BiConsumer<A, T> accumulator() {
        return step;
    }

    @Override
    public Function<A, R> finisher() {
        return finisher;
    }

    @Override
    public BinaryOperator<A> combiner() {
        throw Mirror.unsupported("a collector's combiner");
    }

    @Override
    public Set<Characteristics> characteristics() {
        throw Mirror.unsupported("a collector's characteristics");
    }
}
