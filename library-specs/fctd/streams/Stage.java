package fctd.streams;

import fctd.runners.Bag;
import fctd.runners.Mirror;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.BaseStream;

/** What all sequential streams share. Primitives pass through it boxed. `S` is the stream's own interface. */
public abstract class Stage<T, S extends BaseStream<T, S>> implements BaseStream<T, S> {
    /** A pipeline up to some stage. Nothing runs until it is opened. */
    static final class Plan<T> {
        final Supplier<Cursor<T>> opening;
        /** As many elements, without the functions that cannot change how many. `count` may take either. */
        final Plan<?> bare;
        /** These three are shared by all the stages. A watch notes a source's state, and later that it is the same. */
        final Bag<Runnable> closers;
        final Bag<Runnable> watches;
        final boolean[] isClosed;
        /** One element that is asked for may run the earlier stages for many. */
        boolean hasBursts;
        /** How many it runs them for is not known, so the stream must be read to its end. */
        boolean isBuffered;
        /** The JDK leaves out sorting where it knows of the order. */
        boolean isSorted;
        boolean mayBeSorted;

        Plan(Supplier<Cursor<T>> opening, Plan<?> bare, Plan<?> source) {
            this.opening = opening;
            this.bare = bare;
            closers = source == null ? new Bag<>() : source.closers;
            watches = source == null ? new Bag<>() : source.watches;
            isClosed = source == null ? new boolean[1] : source.isClosed;
            if (source != null) {
                hasBursts = source.hasBursts;
                isBuffered = source.isBuffered;
                isSorted = source.isSorted;
                mayBeSorted = source.mayBeSorted;
            }
        }

        void watch() {
            for (int i = 0; i < watches.size(); i++) {
                watches.get(i).run();
            }
        }

        Plan<T> ascending() {
            isSorted = true;
            return this;
        }

        Plan<T> unsorted() {
            isSorted = false;
            mayBeSorted = false;
            return this;
        }
    }

    private final Plan<T> plan;
    private boolean isUsed;

    Stage(Plan<T> plan) {
        this.plan = plan;
    }

    abstract S of(Plan<T> next);

    static <T> Plan<T> source(Supplier<Cursor<T>> opening) {
        return new Plan<>(opening, null, null);
    }

    /** The elements at the positions up to `to`, which is left out. */
    static <T> Plan<T> indexed(long from, long to, Function<Long, T> element) {
        return source(() -> new Cursor<T>() {
            private long at = from;

            @Override
            boolean advance() {
                return at < to && found(element.apply(at++));
            }
        });
    }

    static <T> Plan<T> slice(int length, int from, int to, Function<Long, T> element) {
        if (from < 0 || from > to || to > length) {
            throw new ArrayIndexOutOfBoundsException(Mirror.anyText());
        }
        return indexed(from, to, element);
    }

    static <T> Plan<T> generated(Supplier<? extends T> supplier) {
        Objects.requireNonNull(supplier);
        return indexed(0, Long.MAX_VALUE, at -> supplier.get());
    }

    static <T> Plan<T> iterated(T seed, Predicate<? super T> goesOn, UnaryOperator<T> next) {
        Objects.requireNonNull(goesOn);
        Objects.requireNonNull(next);
        return source(() -> new Cursor<T>() {
            private boolean isStarted;

            @Override
            boolean advance() {
                current = isStarted ? next.apply(current) : seed;
                isStarted = true;
                return goesOn.test(current);
            }
        });
    }

    @SuppressWarnings("unchecked")
    static <T> Plan<T> take(BaseStream<? extends T, ?> stream) {
        if (stream instanceof Stage<?, ?> stage) {
            return (Plan<T>) stage.use();
        }
        Plan<T> other = source(() -> Cursor.of(stream.iterator()));
        other.closers.add(stream::close);
        return other;
    }

    static <T> Plan<T> joined(BaseStream<? extends T, ?> first, BaseStream<? extends T, ?> second) {
        Objects.requireNonNull(first);
        Objects.requireNonNull(second);
        Plan<T> head = take(first);
        Plan<T> tail = take(second);
        Plan<?> bare = head.bare == null && tail.bare == null ? null : source(inTurn(barest(head), barest(tail)));
        Plan<T> both = new Plan<>(inTurn(head, tail), bare, null);
        both.isBuffered = head.hasBursts || head.isBuffered || tail.hasBursts || tail.isBuffered;
        both.watches.add(head::watch);
        both.watches.add(tail::watch);
        both.watch();
        both.closers.add(first::close);
        both.closers.add(second::close);
        return both;
    }

    private static Plan<?> barest(Plan<?> plan) {
        return plan.bare == null ? plan : plan.bare;
    }

    private static <T> Supplier<Cursor<T>> inTurn(Plan<? extends T> head, Plan<? extends T> tail) {
        return () -> new Cursor<T>() {
            private Cursor<? extends T> source = head.opening.get();
            private boolean isLast;

            @Override
            boolean advance() {
                if (source.advance()) {
                    return found(source.current);
                } else if (isLast) {
                    return false;
                }
                isLast = true;
                source = tail.opening.get();
                return advance();
            }
        };
    }

    private void requireUnused() {
        if (isUsed || plan.isClosed[0]) {
            throw new IllegalStateException(Mirror.anyText());
        }
    }

    final Plan<T> use() {
        requireUnused();
        isUsed = true;
        return plan;
    }

    final Cursor<T> open() {
        return use().opening.get();
    }

    /** Before a stage or a result that may leave elements unread. */
    private void requireUnbuffered() {
        if (plan.isBuffered) {
            throw Mirror.unsupported("reading only a part of a stream that the JDK may read ahead");
        }
    }

    /** `keepsCount` says that the stage gives one element for each that it gets. */
    private <R> Plan<R> then(boolean keepsCount, Function<Cursor<T>, Cursor<R>> stage) {
        Plan<T> before = use();
        return new Plan<>(() -> stage.apply(before.opening.get()), keepsCount ? barest(before) : null, before);
    }

    final <R> Plan<R> mapped(Object given, Function<? super T, ? extends R> function) {
        return this.<R>passed(given, function).unsorted();
    }

    /** For a function that keeps the order. */
    final <R> Plan<R> passed(Object given, Function<? super T, ? extends R> function) {
        Objects.requireNonNull(given);
        return then(true, source -> new Cursor<R>() {
            @Override
            boolean advance() {
                return source.advance() && found(function.apply(source.current));
            }
        });
    }

    final <R> Plan<R> flattened(Object given, Function<? super T, ? extends BaseStream<? extends R, ?>> function) {
        Objects.requireNonNull(given);
        Plan<R> flat = then(false, source -> new Cursor<R>() {
            private Cursor<R> inner;

            @Override
            boolean advance() {
                while (inner == null || !inner.advance()) {
                    if (!source.advance()) {
                        return false;
                    }
                    BaseStream<? extends R, ?> stream = function.apply(source.current);
                    Plan<R> next = stream == null ? null : take(stream);
                    if (stream instanceof Stage && next.closers.size() > 0) {
                        throw Mirror.unsupported("flattening a stream that has something to close");
                    }
                    inner = next == null ? null : next.opening.get();
                    if (next != null && (next.hasBursts || next.isBuffered)) {
                        inner = readAhead(inner);
                    }
                }
                return found(inner.current);
            }
        });
        flat.hasBursts = true;
        return flat.unsorted();
    }

    /** Releases differ on whether they run such a stream to its end at once, so both must do. */
    private static <T> Cursor<T> readAhead(Cursor<T> source) {
        if (Mirror.either()) {
            return source;
        }
        List<T> all = new ArrayList<>();
        while (source.advance()) {
            all.add(source.current);
        }
        return Cursor.of(all.iterator());
    }

    final S filtered(Object given, Predicate<? super T> keeps) {
        Objects.requireNonNull(given);
        return of(then(false, source -> new Cursor<T>() {
            @Override
            boolean advance() {
                while (source.advance()) {
                    if (keeps.test(source.current)) {
                        return found(source.current);
                    }
                }
                return false;
            }
        }));
    }

    final S peeked(Object given, Consumer<? super T> action) {
        return of(passed(given, it -> {
            action.accept(it);
            return it;
        }));
    }

    final S takenWhile(Object given, Predicate<? super T> goesOn) {
        Objects.requireNonNull(given);
        requireUnbuffered();
        return of(then(false, source -> new Cursor<T>() {
            @Override
            boolean advance() {
                return source.advance() && goesOn.test(source.current) && found(source.current);
            }
        }));
    }

    final S droppedWhile(Object given, Predicate<? super T> drops) {
        boolean[] isPast = new boolean[1];
        return filtered(given, it -> isPast[0] = isPast[0] || !drops.test(it));
    }

    final S ordered(Comparator<? super T> order) {
        if (order == null && plan.isSorted) {
            return of(then(true, source -> source));
        }
        Plan<T> sorted = then(true, source -> new Cursor<T>() {
            private List<T> all;
            private int at;

            @Override
            boolean advance() {
                if (all == null) {
                    all = new ArrayList<>();
                    while (source.advance()) {
                        all.add(source.current);
                    }
                    all.sort(order);
                }
                return at < all.size() && found(all.get(at++));
            }
        });
        sorted.isBuffered = order == null && plan.mayBeSorted;
        sorted.hasBursts = true;
        sorted.unsorted().isSorted = order == null;
        return of(sorted);
    }

    public S sorted() {
        return ordered(null);
    }

    public S distinct() {
        Set<T> seen = new HashSet<>();
        return filtered(seen, seen::add);
    }

    public S limit(long most) {
        requireUnbuffered();
        if (most == 0 && plan.hasBursts) {
            throw Mirror.unsupported("`limit(0)` after sorting or flattening");
        }
        return window(0, most);
    }

    public S skip(long count) {
        return count == 0 ? sequential() : window(count, Long.MAX_VALUE);
    }

    private S window(long skipped, long most) {
        if (skipped < 0 || most < 0) {
            throw new IllegalArgumentException(Mirror.anyText());
        }
        Plan<T> before = use();
        Plan<?> bare = before.bare == null ? null : source(window(before.bare, skipped, most));
        return of(new Plan<>(window(before, skipped, most), bare, before));
    }

    private static <T> Supplier<Cursor<T>> window(Plan<T> plan, long skipped, long most) {
        return () -> new Cursor<T>() {
            private final Cursor<T> source = plan.opening.get();
            private long toSkip = skipped;
            private long left = most;

            @Override
            boolean advance() {
                while (left > 0 && source.advance()) {
                    if (toSkip == 0) {
                        left--;
                        return found(source.current);
                    }
                    toSkip--;
                }
                return false;
            }
        };
    }

    final <R> R fold(Object given, R start, BiFunction<R, ? super T, R> step) {
        Objects.requireNonNull(given);
        R result = start;
        for (Cursor<T> source = open(); source.advance(); ) {
            result = step.apply(result, source.current);
        }
        plan.watch();
        return result;
    }

    final void each(Object given, Consumer<? super T> action) {
        Objects.requireNonNull(given);
        for (Cursor<T> source = open(); source.advance(); ) {
            action.accept(source.current);
        }
        plan.watch();
    }

    /** The result is the cursor's `current`. Null if there are no elements. */
    final Cursor<T> reduced(Object given, BiFunction<T, T, T> step) {
        Objects.requireNonNull(given);
        Cursor<T> source = open();
        if (!source.advance()) {
            return null;
        }
        T result = source.current;
        while (source.advance()) {
            result = step.apply(result, source.current);
        }
        plan.watch();
        source.current = result;
        return source;
    }

    /** At the first element that passes, or null. */
    final Cursor<T> first(Object given, Predicate<? super T> passes) {
        Objects.requireNonNull(given);
        requireUnbuffered();
        Cursor<T> source = open();
        boolean isFound = false;
        while (!isFound && source.advance()) {
            isFound = passes.test(source.current);
        }
        plan.watch();
        return isFound ? source : null;
    }

    final Bag<T> all() {
        Bag<T> all = new Bag<>();
        each(all, all::add);
        return all;
    }

    /** For a test framework, which takes primitives boxed. */
    public final void drain(Consumer<Object> action) {
        each(action, action);
    }

    public long count() {
        Plan<T> whole = use();
        return whole.bare != null && Mirror.either() ? count(whole.bare) : count(whole);
    }

    private static long count(Plan<?> plan) {
        long count = 0;
        for (Cursor<?> source = plan.opening.get(); source.advance(); ) {
            count++;
        }
        plan.watch();
        return count;
    }

    class Walk implements Iterator<T> {
        private final Plan<T> whole = use();
        private Cursor<T> source;
        private boolean isAhead;
        private boolean isOver;

        @Override
        public boolean hasNext() {
            if (!isAhead && !isOver) {
                if (source == null) {
                    source = whole.hasBursts || whole.isBuffered ? readAhead(whole.opening.get()) : whole.opening.get();
                }
                isAhead = source.advance();
                isOver = !isAhead;
            }
            return isAhead;
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            isAhead = false;
            return source.current;
        }
    }

    @Override
    public boolean isParallel() {
        return false;
    }

    @SuppressWarnings("unchecked")
    @Override
    public S sequential() {
        return (S) this;
    }

    @Override
    public S parallel() {
        throw Mirror.unsupported("a parallel stream");
    }

    @Override
    public S unordered() {
        throw Mirror.unsupported("an unordered stream");
    }

    @Override
    public S onClose(Runnable closer) {
        requireUnused();
        plan.closers.add(Objects.requireNonNull(closer));
        return sequential();
    }

    @Override
    public void close() {
        boolean wasClosed = plan.isClosed[0];
        plan.isClosed[0] = true;
        for (int i = 0; !wasClosed && i < plan.closers.size(); i++) {
            if (fctd.runners.Runner.outcome(plan.closers.get(i)::run) != null) {
                throw Mirror.unsupported("an exception while a stream is closed");
            }
        }
    }
}
