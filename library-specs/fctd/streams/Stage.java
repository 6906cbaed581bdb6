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
        /** These two are shared by all the stages. */
        final Bag<Runnable> closers;
        final boolean[] isClosed;

        Plan(Supplier<Cursor<T>> opening, Plan<?> bare, Plan<?> source) {
            this.opening = opening;
            this.bare = bare;
            closers = source == null ? new Bag<>() : source.closers;
            isClosed = source == null ? new boolean[1] : source.isClosed;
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

    /** `keepsCount` says that the stage gives one element for each that it gets. */
    private <R> Plan<R> then(boolean keepsCount, Function<Cursor<T>, Cursor<R>> stage) {
        Plan<T> before = use();
        return new Plan<>(() -> stage.apply(before.opening.get()), keepsCount ? barest(before) : null, before);
    }

    final <R> Plan<R> mapped(Object given, Function<? super T, ? extends R> function) {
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
        return then(false, source -> new Cursor<R>() {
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
                }
                return found(inner.current);
            }
        });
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
        return of(mapped(given, it -> {
            action.accept(it);
            return it;
        }));
    }

    final S takenWhile(Object given, Predicate<? super T> goesOn) {
        Objects.requireNonNull(given);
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
        return of(then(true, source -> new Cursor<T>() {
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
        }));
    }

    public S sorted() {
        return ordered(null);
    }

    public S distinct() {
        Set<T> seen = new HashSet<>();
        return filtered(seen, seen::add);
    }

    public S limit(long most) {
        return window(0, most);
    }

    public S skip(long count) {
        return window(count, Long.MAX_VALUE);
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
        return result;
    }

    final void each(Object given, Consumer<? super T> action) {
        Objects.requireNonNull(given);
        for (Cursor<T> source = open(); source.advance(); ) {
            action.accept(source.current);
        }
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
        source.current = result;
        return source;
    }

    /** At the first element that passes, or null. */
    final Cursor<T> first(Object given, Predicate<? super T> passes) {
        Objects.requireNonNull(given);
        for (Cursor<T> source = open(); source.advance(); ) {
            if (passes.test(source.current)) {
                return source;
            }
        }
        return null;
    }

    final Bag<T> all() {
        Bag<T> all = new Bag<>();
        each(all, all::add);
        return all;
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
                source = source == null ? whole.opening.get() : source;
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
