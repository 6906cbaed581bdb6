package fctd.runners;

import junit.framework.JUnit4TestAdapter;
import org.junit.internal.AssumptionViolatedException;
import org.junit.runner.Description;

/** JUnit 4's own runner. */
public class JUnit4 extends Runner {
    /** Whether {@link #prepare} has run the class's fixtures, and the instance that it has set up, if any. */
    private boolean isStarted;
    private Object ready;

    public JUnit4(TestClass type) {
        super(type);
    }

    @Override
    protected boolean givesUp(Throwable thrown) {
        return thrown instanceof AssumptionViolatedException;
    }

    @Override
    protected boolean hasOwnThread() {
        return isTimed(test.mark("org.junit.Test"), "timeout");
    }

    static Error refuse(String rule) {
        return Mirror.refuse("JUnit 4 runs no test of this class: " + rule);
    }

    private static void validate(Member[] methods, boolean isStatic) {
        for (Member method : methods) {
            boolean isPlain = method.type() == void.class && method.parameters().length == 0;
            if (!isPlain || !method.is("public") || method.is("static") != isStatic) {
                throw refuse("`" + method.name() + "` must be public, " + (isStatic ? "static" : "not static")
                        + " and void, with no parameters");
            } else if (!method.isReachable() && Mirror.isOnClassPath("org.junit.Test")
                    && !Mirror.isOnClassPath("org.junit.function.ThrowingRunnable")) {
                throw refuse("before 4.13, the class that declares `" + method.name() + "` must be public");
            }
        }
    }

    /** The only one that is public. */
    final Member constructor() {
        Member found = null;
        for (Member constructor : type.constructors()) {
            if (constructor.is("public")) {
                if (found != null) {
                    throw refuse("it must have only one public constructor");
                }
                found = constructor;
            }
        }
        if (found == null || !type.lineage[0].is("public")) {
            throw refuse("it must be public, and so must one constructor");
        }
        return found;
    }

    /** Does what comes before the class's fixtures. */
    void load() {
        if (constructor().parameters().length > 0) {
            throw refuse("its constructor must have no parameters");
        }
        Member suite = type.mark("org.junit.runner.RunWith") == null ? Member.method(type.type, "suite", 0) : null;
        if (suite != null && suite.is("public")) {
            Object test = suite.is("static") ? suite.invoke(null) : null;
            if (!(test instanceof JUnit4TestAdapter adapter && adapter.getTestClass() == type.type)) {
                throw Mirror.unsupported("a `suite` in a class of JUnit 4");
            }
        }
    }

    /** Calls {@link #runOn} for each instance. */
    void runRows() {
        runOn(() -> constructor().invoke(null), () -> test.name());
    }

    boolean hasRows() {
        return false;
    }

    @Override
    protected final void prepare(String name, boolean isPlain) {
        for (TestClass level = type; level != null; level = level.outer) {
            validate(level.beforeAll, true);
            validate(level.afterAll, true);
            Rules.validate(level);
        }
        for (Member[] fixtures : new Member[][] {type.beforeAll, type.beforeEach, type.afterEach, type.afterAll}) {
            for (Member fixture : fixtures) {
                if (fixture.mark("org.junit.experimental.categories.Category") != null) {
                    throw Mirror.unsupported("`@Category` on a fixture");
                }
            }
        }
        validate(type.shapes, false);
        validate(type.beforeEach, false);
        validate(type.afterEach, false);
        load();
        isStarted = type.outer == null && !Rules.has(type, Rules.OF_CLASS);
        if (isStarted) {
            call(type.beforeAll, null);
        }
        if (isStarted && !hasRows() && !Rules.has(type, Rules.OF_TEST)) {
            ready = constructor().invoke(null);
            call(type.beforeEach, ready);
        }
    }

    @Override
    protected final void run() throws Throwable {
        runInside(type, this::runRows);
        if (rows() == 0) {
            throw Mirror.skip("the framework does not run it");
        }
    }

    private void runInside(TestClass level, Action inside) throws Throwable {
        Action fixtures = () -> always(() -> {
            if (!isStarted) {
                call(level.beforeAll, null);
            }
            inside.run();
        }, () -> Mirror.doubtfully(() -> call(level.afterAll, null)));
        if (level.outer == null) {
            Rules.runClass(level, fixtures);
        } else {
            runInside(level.outer, () -> row(() -> Rules.runClass(level, fixtures), false));
        }
    }

    interface Lazy<T> {
        T get();
    }

    final void runOn(Lazy<Object> creation, Lazy<String> name) {
        row(() -> {
            Object instance = ready == null ? creation.get() : ready;
            Action fixtures = () -> always(() -> {
                if (ready == null) {
                    call(type.beforeEach, instance);
                }
                callTest(instance);
            }, () -> call(type.afterEach, instance));
            if (ready == null && Rules.has(type, Rules.OF_TEST)) {
                Rules.runTest(type, instance, test, new Description(type.type, name.get()), fixtures);
            } else {
                fixtures.run();
            }
        });
    }

    private static void call(Member[] fixtures, Object instance) {
        for (Member fixture : fixtures) {
            fixture.invoke(instance);
        }
    }
}
