package fctd.runners;

import fctd.models.CurrentThread;

/** Runs one test with all that its framework does around it. The test passes if that ends without an exception. */
public abstract class Runner {
    protected final TestClass type;
    /** Null until {@link #run} begins. */
    protected Member test;
    private Class<?>[] expected;
    private int rows;
    private int passes;

    protected Runner(TestClass type) {
        this.type = type;
    }

    /**
     * Optionally does the start of {@link #run} ahead, once for many tests. `isPlain` says that the test has no
     * parameters and bears the description's first annotation. Reading `name` keeps the work from being shared.
     */
    protected void prepare(String name, boolean isPlain) throws Throwable {}

    protected abstract void run() throws Throwable;

    /** Whether this framework gives up on a test that throws the exception, which is an {@link Abort}. */
    protected boolean givesUp(Throwable thrown) {
        return true;
    }

    final void begin(String name, boolean isPlain) {
        if (isAborted(() -> prepare(name, isPlain))) {
            throw Mirror.skip("an assumption does not hold");
        }
    }

    final void finish(Member test, Class<?>[] expected) {
        this.test = test;
        this.expected = expected;
        if (isAborted(this::run) || (rows > 0 && passes == 0)) {
            throw Mirror.skip("an assumption does not hold");
        }
    }

    private boolean isAborted(Action action) {
        Throwable thrown = Mirror.attempt(action);
        if (thrown != null && !givesUp(thrown)) {
            throw Mirror.fail("an assumption of another framework does not hold, which is a failure here");
        }
        return thrown != null;
    }

    /** One of the runs that the framework reports. Giving up on it leaves the others, and no handler sees it fail. */
    protected final void row(Action action) {
        row(action, true);
    }

    /** One that only holds others counts just if it is given up on. */
    final void row(Action action, boolean isTest) {
        if (isAborted(action)) {
            rows++;
        } else if (isTest) {
            rows++;
            passes++;
        }
    }

    protected final int rows() {
        return rows;
    }

    /** Whether the framework calls the test method on a thread of its own, to enforce a timeout. */
    protected boolean hasOwnThread() {
        return false;
    }

    /** An overriding method may have no annotation, and the one that it inherits is then not known. */
    protected static boolean isTimed(Mark mark, String key) {
        return mark == null ? Mirror.either() : (Long) Boxes.cast(long.class, mark.value(key, 0)) > 0;
    }

    /** That thread sees none of the first one's thread-local values or locks. */
    public static void onOwnThread(Action action) {
        int waiting = CurrentThread.handOver();
        Mirror.run(() -> always(action, () -> CurrentThread.handBack(waiting)));
    }

    /** Calls the test method. Gives the exception that it expects, and null if it expects none. */
    protected final Throwable callTest(Object instance, Object... arguments) {
        if (!hasOwnThread()) {
            return callHere(instance, arguments);
        }
        Throwable[] thrown = new Throwable[1];
        onOwnThread(() -> thrown[0] = callHere(instance, arguments));
        return thrown[0];
    }

    private Throwable callHere(Object instance, Object[] arguments) {
        if (expected.length == 0) {
            test.invoke(instance, arguments);
            return null;
        }
        Throwable thrown = caught(0, () -> test.invoke(instance, arguments));
        if (thrown == null) {
            throw Mirror.fail("the test can end without the " + Mirror.simpleName(expected[0]) + " that it expects");
        }
        return thrown;
    }

    private Throwable caught(int first, Action action) {
        if (first == expected.length - 1) {
            return Mirror.caught(expected[first], action);
        }
        Throwable[] later = new Throwable[1];
        Throwable thrown = Mirror.caught(expected[first], () -> later[0] = caught(first + 1, action));
        return thrown == null ? later[0] : thrown;
    }

    /** What the action throws, unless that is sure to fail the test, which is then reported where it is thrown. */
    public static Throwable outcome(Action action) {
        if (!Mirror.isWatched()) {
            return Mirror.attempt(action);
        }
        try {
            action.run();
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** As `try` and `finally`, except that the frameworks report both exceptions. */
    public static void always(Action body, Action after) throws Throwable {
        Throwable thrown = outcome(body);
        if (thrown == null) {
            after.run();
            return;
        }
        if (outcome(after) != null) {
            throw Mirror.unsupported("a second exception, after one that may be caught,");
        }
        throw thrown;
    }
}
