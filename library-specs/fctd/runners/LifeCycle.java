package fctd.runners;

/** The usual life cycle: the fixtures of the classes, then an instance and its fixtures, then the test. */
public class LifeCycle extends Runner {
    /** Outermost first. */
    private final TestClass[] levels;
    /** How many levels {@link #prepare} has started, and whether it has also set up the first run. */
    private int started;
    private boolean isReady;

    public LifeCycle(TestClass type) {
        super(type);
        int count = 0;
        for (TestClass level = type; level != null; level = level.outer) {
            count++;
        }
        levels = new TestClass[count];
        for (TestClass level = type; level != null; level = level.outer) {
            levels[--count] = level;
        }
    }

    /** Refuses a class that the framework would not run. */
    protected void validate(TestClass level) {}

    /** Whether one instance serves all its tests. */
    protected boolean isShared(TestClass level) {
        return !areStatic(level.beforeAll) || !areStatic(level.afterAll);
    }

    protected Object create(TestClass level) {
        return level.create();
    }

    protected void callFixture(Member fixture, Object instance) {
        if (fixture.parameters().length > 0) {
            throw Mirror.unsupported("a parameter that the test framework fills in");
        }
        fixture.invoke(instance);
    }

    /** Calls {@link #once} for each run of the test. */
    protected void runTest() throws Throwable {
        if (test.parameters().length > 0) {
            throw Mirror.unsupported("a parameter that the test framework fills in");
        }
        once(() -> callTest(type.instance));
    }

    /** Whether the fixtures are the same for all the tests, and so can be prepared. */
    protected boolean isAlike(TestClass level) {
        return true;
    }

    /** Runs what lies inside the class, once or several times. */
    protected void runInside(TestClass level, Action inside) throws Throwable {
        inside.run();
    }

    @Override
    protected final void prepare(String name, boolean isPlain) {
        for (TestClass level : levels) {
            validate(level);
        }
        while (started < levels.length && isAlike(levels[started])) {
            start(levels[started++]);
        }
        if (isPlain && started == levels.length) {
            instantiate(type);
            setUp();
            isReady = true;
        }
    }

    @Override
    protected final void run() throws Throwable {
        runFrom(0);
    }

    private void runFrom(int depth) throws Throwable {
        if (depth == levels.length) {
            runTest();
            return;
        }
        TestClass level = levels[depth];
        always(() -> {
            if (depth >= started) {
                start(level);
            }
            runInside(level, () -> runFrom(depth + 1));
        }, () -> Mirror.doubtfully(() -> call(level, level.afterAll)));
    }

    /** One run of the test, between the fixtures of its instance. */
    protected final void once(Action body) {
        once(body, true);
    }

    final void once(Action body, boolean isTest) {
        boolean isSetUp = isReady;
        isReady = false;
        row(() -> {
            if (!isSetUp) {
                instantiate(type);
            }
            always(() -> {
                if (!isSetUp) {
                    setUp();
                }
                body.run();
            }, this::tearDown);
        }, isTest);
    }

    private void start(TestClass level) {
        level.isShared = false;
        if (isShared(level)) {
            instantiate(level);
            level.isShared = true;
        }
        call(level, level.beforeAll);
    }

    private void instantiate(TestClass level) {
        if (level != null && !level.isShared) {
            instantiate(level.outer);
            level.instance = create(level);
        }
    }

    private void setUp() {
        for (TestClass level : levels) {
            call(level, level.beforeEach);
        }
    }

    private void tearDown() {
        for (TestClass level = type; level != null; level = level.outer) {
            call(level, level.afterEach);
        }
    }

    private void call(TestClass level, Member[] fixtures) {
        for (Member fixture : fixtures) {
            callFixture(fixture, level.instance);
        }
    }

    static boolean areStatic(Member[] methods) {
        for (Member method : methods) {
            if (!method.is("static")) {
                return false;
            }
        }
        return true;
    }
}
