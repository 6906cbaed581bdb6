package fctd.runners;

import org.junit.internal.AssumptionViolatedException;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.TestInfo;
import org.opentest4j.TestAbortedException;

/** Jupiter, the engine of JUnit 5 and 6. */
public class JUnit5 extends LifeCycle {
    private static final String WITH_ROWS = "org.junit.jupiter.params.ParameterizedClass";

    /** Of the run in progress. */
    private TestInfo info;
    private RepetitionInfo repetition;
    /** The row of each parameterised class, by how many classes enclose it. */
    private final Object[][] classRows;

    public JUnit5(TestClass type) {
        super(type);
        classRows = new Object[depth(type) + 1][];
    }

    private static int depth(TestClass level) {
        return level.outer == null ? 0 : depth(level.outer) + 1;
    }

    @Override
    protected boolean givesUp(Throwable thrown) {
        return thrown instanceof TestAbortedException || thrown instanceof AssumptionViolatedException;
    }

    private static Error refuse(String rule) {
        return Mirror.refuse("JUnit 5 runs no test of this class: " + rule);
    }

    @Override
    protected void validate(TestClass level) {
        if (level.constructors().length > 1) {
            throw refuse("it must have only one constructor");
        }
        for (Member[] all : new Member[][] {level.lineage, level.beforeAll, level.beforeEach, level.afterEach,
            level.afterAll}) {
            for (Member member : all) {
                validateSettings(member);
            }
        }
        boolean isShared = isShared(level);
        for (Member[] fixtures : new Member[][] {level.beforeAll, level.afterAll}) {
            for (Member fixture : fixtures) {
                validate(fixture, isShared || fixture.is("static"), "static, unless the instance is `PER_CLASS`");
            }
        }
        for (Member[] fixtures : new Member[][] {level.beforeEach, level.afterEach}) {
            for (Member fixture : fixtures) {
                validate(fixture, !fixture.is("static"), "not static");
            }
        }
    }

    @Override
    protected boolean hasOwnThread() {
        Mark timeout = test.mark("org.junit.jupiter.api.Timeout");
        for (TestClass level = type; timeout == null && level != null; level = level.outer) {
            timeout = level.mark("org.junit.jupiter.api.Timeout");
        }
        return timeout != null && Mirror.isSame(timeout.word("threadMode", ""), "SEPARATE_THREAD");
    }

    private static void validateSettings(Member member) {
        Mark timeout = member.mark("org.junit.jupiter.api.Timeout");
        if (timeout != null && (Long) Boxes.cast(long.class, timeout.value("value", 0)) <= 0) {
            throw Mirror.unsupported("a `@Timeout` that is not positive");
        }
        if (timeout != null && Mirror.isSame(timeout.word("threadMode", ""), "SEPARATE_THREAD") && member.number >= 0
                && member.mark("org.junit.jupiter.api.Test") == null) {
            throw Mirror.unsupported("a thread of its own for anything but a plain test");
        }
        Mark names = member.mark("org.junit.jupiter.api.DisplayNameGeneration");
        if (names != null && names.namesTestClass("value")) {
            throw Mirror.unsupported("a generator of display names that is not JUnit's");
        }
    }

    private static void validate(Member fixture, boolean isBound, String rule) {
        if (!isBound || fixture.type() != void.class) {
            throw refuse("`" + fixture.name() + "` must be void and " + rule);
        }
        // Some releases of 5.9 refuse a private one. `TempDirFactory` came with 5.10.
        if (fixture.is("private") && !Mirror.isOnClassPath("org.junit.jupiter.api.io.TempDirFactory")) {
            if (Mirror.isOnClassPath("org.junit.jupiter.engine.descriptor.LifecycleMethodUtils#assertNonPrivate")) {
                throw refuse("`" + fixture.name() + "` must not be private");
            }
            throw Mirror.unsupported("a private fixture, which the versions of JUnit 5 treat differently,");
        }
    }

    @Override
    protected boolean isShared(TestClass level) {
        Mark mark = level.mark("org.junit.jupiter.api.TestInstance");
        return mark != null && Mirror.isSame(mark.word("value", ""), "PER_CLASS");
    }

    @Override
    protected boolean isAlike(TestClass level) {
        for (Member[] all : new Member[][] {level.constructors(), level.beforeAll, level.beforeEach}) {
            for (Member member : all) {
                if (member.parameters().length > 0) {
                    return false;
                }
            }
        }
        return level.mark(WITH_ROWS) == null;
    }

    @Override
    protected void runInside(TestClass level, Action inside) throws Throwable {
        Mark mark = level.mark(WITH_ROWS);
        if (mark == null) {
            inside.run();
            return;
        }
        mark.allowOnly("name", "autoCloseArguments", "quoteTextArguments");
        if (isShared(level)) {
            throw Mirror.unsupported("a `@ParameterizedClass` with one instance");
        }
        Class<?>[] types = level.members.length > 0 ? fieldTypes(level) : level.constructors()[0].parameters();
        runRows(mark, new Sources(level, Sources.bearer(level, WITH_ROWS), types), row -> {
            classRows[depth(level)] = row;
            row(inside, false);
        });
    }

    private static int index(Member field) {
        Mark mark = field.mark("org.junit.jupiter.params.Parameter");
        return mark.number("value", 0);
    }

    private static Class<?>[] fieldTypes(TestClass level) {
        Class<?>[] types = new Class<?>[level.members.length];
        for (Member field : level.members) {
            int index = index(field);
            if (index < 0 || index >= types.length || types[index] != null || field.is("static")) {
                throw Mirror.unsupported("`@Parameter` fields that are static, or not numbered from 0,");
            }
            types[index] = field.type();
        }
        return types;
    }

    @Override
    protected Object create(TestClass level) {
        Member constructor = level.constructors()[0];
        Object[] row = classRows[depth(level)];
        boolean hasFields = row != null && level.members.length > 0;
        // Versions differ on whether a constructor is told of the test or of the class.
        Object[] arguments = resolve(constructor, row == null || hasFields ? new Object[0] : row, Jupiter.info(), null);
        Object instance = constructor.invoke(level.outer == null ? null : level.outer.instance, arguments);
        for (int i = 0; hasFields && i < level.members.length; i++) {
            Member field = level.members[i];
            if (index(field) >= row.length) {
                throw Mirror.fail("a row has no value for `" + field.name() + "`");
            }
            field.assign(instance, Conversions.convert(row[index(field)], field.type()));
        }
        return instance;
    }

    @Override
    protected void callFixture(Member fixture, Object instance) {
        boolean isOfClass = fixture.mark("org.junit.jupiter.api.BeforeAll") != null
                || fixture.mark("org.junit.jupiter.api.AfterAll") != null;
        Object[] none = new Object[0];
        fixture.invoke(instance, isOfClass ? resolve(fixture, none, Jupiter.info(), null) : resolve(fixture, none));
    }

    private Object[] resolve(Member method, Object[] row) {
        return resolve(method, row, info, repetition);
    }

    /** The row comes first, and any values left over are dropped. */
    private static Object[] resolve(Member method, Object[] row, TestInfo info, RepetitionInfo repetition) {
        Class<?>[] types = method.parameters();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            if (i < row.length && types[i] != TestInfo.class) {
                arguments[i] = Conversions.convert(row[i], types[i]);
            } else if (i >= row.length && types[i] == TestInfo.class) {
                arguments[i] = info;
            } else if (types[i] == RepetitionInfo.class && repetition != null) {
                arguments[i] = repetition;
            } else {
                throw Mirror.unsupported("a parameter of `" + method.name() + "` that JUnit does not fill in");
            }
        }
        return arguments;
    }

    @Override
    protected void runTest() {
        Mark repeated = test.mark("org.junit.jupiter.api.RepeatedTest");
        Mark parameterized = test.mark("org.junit.jupiter.params.ParameterizedTest");
        Object[] none = new Object[0];
        validateSettings(test);
        info = Jupiter.info(type, test, repeated == null && parameterized == null);
        if (repeated != null) {
            int total = repeated.number("value", 0);
            int threshold = repeated.number("failureThreshold", Integer.MAX_VALUE);
            if (total <= 0 || threshold <= 0 || (threshold >= total && threshold < Integer.MAX_VALUE)) {
                throw Mirror.fail("`@RepeatedTest` has a count that JUnit refuses");
            }
            Words.requireName(repeated.text("name", "default"));
            for (int current = 1; current <= total; current++) {
                repetition = Jupiter.repetition(current, total);
                once(() -> callTest(type.instance, resolve(test, none)));
            }
        } else if (parameterized != null) {
            Sources sources = new Sources(type, test, test.parameters());
            runRows(parameterized, sources, row -> once(() -> callTest(type.instance, resolve(test, row))));
        } else if (test.type() != void.class) {
            runFactory();
        } else {
            once(() -> callTest(type.instance, resolve(test, none)));
        }
    }

    private static void runRows(Mark mark, Sources sources, Elements.Sink<Object[]> sink) {
        Words.checkJupiterPattern(mark);
        boolean closes = mark.flag("autoCloseArguments", true);
        int count = sources.each(given -> {
            Object[] row = new Object[given.length];
            for (int i = 0; i < row.length; i++) {
                Object value = given[i];
                if (Mirror.isOfTests(value)) {
                    // The row's name shows it, and JUnit ignores an exception there.
                    Mirror.caught(RuntimeException.class, () -> value.toString());
                }
                row[i] = value instanceof Named<?> named ? named.getPayload() : value;
            }
            sink.accept(row);
            for (Object value : row) {
                if (closes && value instanceof AutoCloseable resource) {
                    Mirror.run(resource::close);
                }
            }
        });
        if (count == 0) {
            throw Mirror.fail("a parameterised test must have at least one row");
        }
    }

    private void runFactory() {
        int[] count = new int[1];
        once(() -> {
            Object nodes = test.invoke(type.instance, resolve(test, new Object[0]));
            Elements.each(nodes instanceof DynamicNode ? new Object[] {nodes} : nodes, it -> count[0] += runNode(it));
        }, false);
        if (count[0] == 0) {
            throw Mirror.skip("the factory makes no test");
        }
    }

    /** Gives the number of tests. */
    private int runNode(Object node) {
        if (node instanceof DynamicTest leaf) {
            row(leaf.getExecutable()::execute);
            return 1;
        } else if (!(node instanceof DynamicContainer)) {
            throw Mirror.fail("a factory must give only dynamic tests and containers");
        }
        int[] count = new int[1];
        Elements.each(((DynamicContainer) node).children, it -> count[0] += runNode(it));
        return count[0];
    }
}
