package oracle;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.*;
import java.util.function.*;
import java.util.stream.IntStream;

/** The meaning of JML's clauses and operators on a JVM. A generated subclass spells out one program's contract. */
public abstract class Check implements Runnable {
    /** The input shows nothing: a loop does not end, or a number in the spec outgrows a long. */
    private static final Error UNDECIDED = new Error();
    private static final Error BROKEN = new Error();
    private static final int MOST_TRIPS = 2000, MOST_UNDECIDED = 300;
    private static int trips;

    protected RuntimeException thrown;
    private Inputs inputs;
    private int calls, undecided;
    private final List<Object> arguments = new ArrayList<>();
    /** For each object of the input, a copy that the call cannot reach. */
    private final Map<Object, Object> copies = new IdentityHashMap<>();

    protected abstract boolean invariant(Object object);

    /** Prints the package, the method, the outcome, and the input if it breaks the contract. */
    protected void method(String name, Runnable trial) {
        System.out.println(getClass().getPackageName() + "\t" + name + "\t" + outcome(trial));
    }

    private String outcome(Runnable trial) {
        inputs = new Inputs();
        calls = undecided = 0;
        do {
            copies.clear();
            arguments.clear();
            try {
                trial.run();
            } catch (Error error) {
                if (error == BROKEN) return "broken\t" + arguments.stream().map(this::show).toList();
                if (error != UNDECIDED && !(error instanceof VirtualMachineError)) throw error;
                undecided++;
            }
        } while (undecided < MOST_UNDECIDED && inputs.advance());
        return calls == 0 ? "uncalled\t" : inputs.isExhaustive && undecided == 0 ? "true\t" : "unbroken\t";
    }

    public static void trip() {
        if (++trips > MOST_TRIPS) throw UNDECIDED;
    }

    private static <T> T reflect(java.util.concurrent.Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new Error(e);
        }
    }

    @SuppressWarnings("unchecked")
    protected <T> T input(Class<T> type, boolean isNullable) {
        T value = (T) reflect(() -> inputs.make(type, isNullable));
        arguments.add(old(value));
        return value;
    }

    @SuppressWarnings("unchecked")
    protected <T> T old(T value) {
        if (!inputs.heap.contains(value)) return value;
        if (copies.containsKey(value)) return (T) copies.get(value);
        return (T) reflect(() -> {
            Object copy = value instanceof int[] array ? array.clone() : value.getClass().getConstructor().newInstance();
            copies.put(value, copy);
            for (Field field : value.getClass().getFields()) field.set(copy, old(field.get(value)));
            return copy;
        });
    }

    private String show(Object value) {
        if (!copies.containsValue(value)) return String.valueOf(value);
        String identity = "#" + inputs.heap.stream().map(this::old).toList().indexOf(value);
        if (value instanceof int[] array) return identity + Arrays.toString(array);
        return identity + Arrays.stream(value.getClass().getFields())
                .map(field -> field.getName() + "=" + show(reflect(() -> field.get(value)))).toList();
    }

    protected <T> T call(Class<T> type, Supplier<T> method) {
        calls++;
        trips = 0;
        thrown = null;
        try {
            return method.get();
        } catch (RuntimeException e) {
            thrown = e;
            @SuppressWarnings("unchecked")
            T zero = type == void.class ? null : (T) Array.get(Array.newInstance(type, 1), 0);
            return zero;
        }
    }

    /** An undefined precondition does not hold, but it is also a fault that the prover may report. */
    protected boolean requires(BooleanSupplier condition) {
        try {
            return condition.getAsBoolean();
        } catch (RuntimeException undefined) {
            undecided = Math.max(undecided, 1);
            return false;
        }
    }

    protected void ensures(BooleanSupplier condition) {
        if (!requires(condition)) throw BROKEN;
    }

    protected boolean invariants() {
        return inputs.heap.stream().allMatch(this::invariant);
    }

    /** Tests an owner, and a field's name or an index. */
    protected interface Locations extends BiPredicate<Object, Object> {}

    protected static Locations field(Object object, String name) {
        return (owner, key) -> owner == object && key.equals(name);
    }

    protected static Locations elements(int[] array, long from, long last) {
        return (owner, key) -> owner == array && key instanceof Integer at && from <= at && at <= last;
    }

    protected void assignable(Locations... frame) {
        for (Object object : inputs.heap) {
            Object copy = old(object);
            List<Object> changed = new ArrayList<>();
            if (object instanceof int[] array) {
                IntStream.range(0, array.length).filter(at -> array[at] != ((int[]) copy)[at]).forEach(changed::add);
            }
            for (Field field : object.getClass().getFields()) {
                if (!reflect(() -> same(field.get(object), field.get(copy)))) changed.add(field.getName());
            }
            for (Object key : changed) ensures(() -> Arrays.stream(frame).anyMatch(it -> it.test(copy, key)));
        }
    }

    protected boolean fresh(Object object) { return object != null && !inputs.heap.contains(object); }
    protected boolean same(Object a, Object b) { return Objects.equals(old(a), old(b)); }
    protected static boolean same(long a, long b) { return a == b; }
    protected static boolean same(boolean a, boolean b) { return a == b; }
    protected static int index(long at) { return Math.toIntExact(at); }
    protected static long plus(long a, long b) { return exact(Math::addExact, a, b); }
    protected static long minus(long a, long b) { return exact(Math::subtractExact, a, b); }
    protected static long times(long a, long b) { return exact(Math::multiplyExact, a, b); }
    protected static long quotient(long a, long b) { return b == -1 ? minus(0, a) : a / b; }

    private static long exact(LongBinaryOperator operator, long a, long b) {
        try {
            return operator.applyAsLong(a, b);
        } catch (ArithmeticException overflow) {
            throw UNDECIDED;
        }
    }

    private static IntStream range(long from, long to) {
        if (Math.abs(from) > MOST_TRIPS || Math.abs(to) > MOST_TRIPS) throw UNDECIDED;
        return IntStream.range((int) from, (int) to);
    }

    protected static boolean forall(long from, long to, IntPredicate body) { return range(from, to).allMatch(body); }
    protected static boolean exists(long from, long to, IntPredicate body) { return range(from, to).anyMatch(body); }
    protected static long numOf(long from, long to, IntPredicate body) { return range(from, to).filter(body).count(); }

    protected static long sum(long from, long to, IntToLongFunction body) {
        return range(from, to).mapToLong(body).reduce(0, Check::plus);
    }
}
