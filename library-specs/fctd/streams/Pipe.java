package fctd.streams;

import fctd.models.Sources;
import fctd.runners.Bag;
import fctd.runners.Mirror;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collector;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A sequential stream of objects. */
public final class Pipe<T> extends Stage<T, Stream<T>> implements Stream<T> {
    Pipe(Plan<T> plan) {
        super(plan);
    }

    @Override
    Stream<T> of(Plan<T> next) {
        return new Pipe<>(next);
    }

    public static <T> Stream<T> over(T[] array, int from, int to) {
        return new Pipe<>(slice(array.length, from, to, at -> array[(int) (long) at]));
    }

    public static <T> Stream<T> over(Iterable<T> iterable) {
        return new Pipe<>(source(() -> Cursor.of(iterable.iterator())));
    }

    /** A collection's stream does not fail as its iterator does when the collection changes. */
    public static <T> Stream<T> overCollection(Collection<T> collection) {
        long[] first = {-1};
        Runnable watch = () -> {
            long now = Sources.stamp(collection);
            first[0] = first[0] < 0 ? now : first[0];
            if (now != first[0]) {
                throw Mirror.unsupported("changing a collection while its stream runs");
            }
        };
        Plan<T> plan = source(() -> new Cursor<T>() {
            private final Iterator<T> iterator = collection.iterator();

            @Override
            boolean advance() {
                watch.run();
                return iterator.hasNext() && found(iterator.next());
            }
        });
        plan.watches.add(watch);
        plan.mayBeSorted = !(collection instanceof List || collection instanceof HashSet);
        return new Pipe<>(plan);
    }

    public static <T> Stream<T> repeat(int count, T element) {
        return new Pipe<>(indexed(0, count, at -> element));
    }

    public static <T> Stream<T> generating(Supplier<? extends T> supplier) {
        return new Pipe<>(generated(supplier));
    }

    public static <T> Stream<T> iterating(T seed, Predicate<? super T> goesOn, UnaryOperator<T> next) {
        return new Pipe<>(iterated(seed, goesOn, next));
    }

    public static <T> Stream<T> joining(Stream<? extends T> first, Stream<? extends T> second) {
        return new Pipe<>(Stage.<T>joined(first, second));
    }

    public static <T> Stream.Builder<T> building() {
        return new Stream.Builder<T>() {
            private Bag<T> elements = new Bag<>();

            @Override
            public void accept(T element) {
                unbuilt().add(element);
            }

            @Override
            public Stream.Builder<T> add(T element) {
                accept(element);
                return this;
            }

            @Override
            public Stream<T> build() {
                Bag<T> all = unbuilt();
                elements = null;
                return new Pipe<>(indexed(0, all.size(), at -> all.get((int) (long) at)));
            }

            private Bag<T> unbuilt() {
                if (elements == null) {
                    throw new IllegalStateException();
                }
                return elements;
            }
        };
    }

    private Optional<T> optional(Cursor<T> found) {
        return found == null ? Optional.empty() : Optional.of(found.current);
    }

    @Override
    public Stream<T> filter(Predicate<? super T> keeps) {
        return filtered(keeps, keeps);
    }

    @Override
    public <R> Stream<R> map(Function<? super T, ? extends R> function) {
        return new Pipe<R>(this.<R>mapped(function, function));
    }

    @Override
    public IntStream mapToInt(ToIntFunction<? super T> function) {
        return new IntPipe(this.<Integer>mapped(function, it -> function.applyAsInt(it)));
    }

    @Override
    public LongStream mapToLong(ToLongFunction<? super T> function) {
        return new LongPipe(this.<Long>mapped(function, it -> function.applyAsLong(it)));
    }

    @Override
    public DoubleStream mapToDouble(ToDoubleFunction<? super T> function) {
        return new DoublePipe(this.<Double>mapped(function, it -> function.applyAsDouble(it)));
    }

    @Override
    public <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> function) {
        return new Pipe<R>(this.<R>flattened(function, function));
    }

    @Override
    public IntStream flatMapToInt(Function<? super T, ? extends IntStream> function) {
        return new IntPipe(this.<Integer>flattened(function, function));
    }

    @Override
    public LongStream flatMapToLong(Function<? super T, ? extends LongStream> function) {
        return new LongPipe(this.<Long>flattened(function, function));
    }

    @Override
    public DoubleStream flatMapToDouble(Function<? super T, ? extends DoubleStream> function) {
        return new DoublePipe(this.<Double>flattened(function, function));
    }

    @Override
    public Stream<T> sorted(Comparator<? super T> order) {
        return ordered(Objects.requireNonNull(order));
    }

    @Override
    public Stream<T> peek(Consumer<? super T> action) {
        return peeked(action, action);
    }

    @Override
    public Stream<T> takeWhile(Predicate<? super T> goesOn) {
        return takenWhile(goesOn, goesOn);
    }

    @Override
    public Stream<T> dropWhile(Predicate<? super T> drops) {
        return droppedWhile(drops, drops);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        each(action, action);
    }

    @Override
    public void forEachOrdered(Consumer<? super T> action) {
        each(action, action);
    }

    @Override
    public Object[] toArray() {
        return all().toArray();
    }

    @Override
    public <A> A[] toArray(IntFunction<A[]> maker) {
        Bag<T> all = all();
        A[] array = maker.apply(all.size());
        if (array.length != all.size()) {
            throw Mirror.unsupported("an array of another length than `toArray` asks for");
        }
        Object[] cells = array;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = all.get(i);
        }
        return array;
    }

    @Override
    public List<T> toList() {
        List<T> list = new ArrayList<>();
        each(list, list::add);
        return Collections.unmodifiableList(list);
    }

    @Override
    public T reduce(T start, BinaryOperator<T> step) {
        return fold(step, start, step);
    }

    @Override
    public Optional<T> reduce(BinaryOperator<T> step) {
        return optional(reduced(step, step));
    }

    @Override
    public <U> U reduce(U start, BiFunction<U, ? super T, U> step, BinaryOperator<U> combiner) {
        Objects.requireNonNull(combiner);
        return fold(step, start, step);
    }

    @Override
    public <R> R collect(Supplier<R> maker, BiConsumer<R, ? super T> step, BiConsumer<R, R> combiner) {
        Objects.requireNonNull(combiner);
        R result = maker.get();
        each(step, it -> step.accept(result, it));
        return result;
    }

    @Override
    public <R, A> R collect(Collector<? super T, A, R> collector) {
        Supplier<A> maker = collector.supplier();
        BiConsumer<A, ? super T> step = collector.accumulator();
        if (!(collector instanceof Reduction)) {
            collector.combiner();
        }
        A result = maker.get();
        each(step, it -> step.accept(result, it));
        return Reduction.finisherOf(collector).apply(result);
    }

    @Override
    public Optional<T> min(Comparator<? super T> order) {
        return optional(reduced(order, (left, right) -> order.compare(left, right) <= 0 ? left : right));
    }

    @Override
    public Optional<T> max(Comparator<? super T> order) {
        return optional(reduced(order, (left, right) -> order.compare(left, right) >= 0 ? left : right));
    }

    @Override
    public boolean anyMatch(Predicate<? super T> passes) {
        return first(passes, passes) != null;
    }

    @Override
    public boolean allMatch(Predicate<? super T> passes) {
        return first(passes, it -> !passes.test(it)) == null;
    }

    @Override
    public boolean noneMatch(Predicate<? super T> passes) {
        return !anyMatch(passes);
    }

    @Override
    public Optional<T> findFirst() {
        return optional(first(this, it -> true));
    }

    /** The Javadoc allows any element. A sequential stream has always given the first. */
    @Override
    public Optional<T> findAny() {
        return findFirst();
    }

    @Override
    public Iterator<T> iterator() {
        return new Walk();
    }

    @Override
    public Spliterator<T> spliterator() {
        throw Mirror.unsupported("a stream's spliterator");
    }
}
