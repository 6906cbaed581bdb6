package fctd.runners;

import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestResult;

/** Runs a `TestCase`, or the class's `suite()` with all its other tests left out. */
public class JUnit3 extends Runner {
    /** The test that is being run. A suite makes and runs no other. */
    private static Class<?> wantedClass;
    private static String wantedName;
    private static TestCase made;
    private static boolean hasRun;

    /** Set up ahead, if the class overrides nothing that takes part in running it. */
    private TestCase ready;

    public JUnit3(TestClass type) {
        super(type);
    }

    /** For `JUnit38ClassRunner`. */
    public static class WithoutSuite extends JUnit3 {
        public WithoutSuite(TestClass type) {
            super(type);
        }

        @Override
        Member suite() {
            return null;
        }
    }

    Member suite() {
        return Member.method(type.type, "suite", 0);
    }

    @Override
    protected boolean givesUp(Throwable thrown) {
        return false;
    }

    @Override
    protected void prepare(String name, boolean isPlain) {
        for (TestClass outer = type.outer; outer != null; outer = outer.outer) {
            if (outer.beforeAll.length + outer.afterAll.length + outer.members.length > 0) {
                throw Mirror.unsupported("a `TestCase` inside the fixtures of a class that encloses it");
            }
        }
        if (suite() == null && isInherited("run", 1) && isInherited("runBare", 0)) {
            ready = create(type.type, name);
            type.beforeEach[0].invoke(ready);
        }
    }

    private boolean isInherited(String name, int count) {
        for (Member member : Mirror.members(type.type, name)) {
            if (!member.isField() && member.parameters().length == count && member.owner != TestCase.class) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void run() {
        if (ready != null) {
            requireName(ready, test.name());
            Member.method(TestCase.class, "runTest", 0).invoke(ready);
            type.afterEach[0].invoke(ready);
            return;
        }
        wantedClass = type.type;
        wantedName = test.name();
        Member suite = suite();
        if (suite == null) {
            made = create(type.type, wantedName);
            requireName(made, wantedName);
            made.run(TestResult.ofRunner());
            if (!hasRun) {
                throw Mirror.skip("its class's `run` leaves it out");
            }
            return;
        }
        if (!suite.is("public") || !suite.is("static") || !suite.isReachable()) {
            throw Mirror.unsupported("a `suite` that is not public and static");
        }
        ((Test) suite.invoke(null)).run(TestResult.ofRunner());
        if (!hasRun) {
            throw Mirror.skip("`suite()` leaves it out");
        }
    }

    /** JUnit also asks for the count. A constructor may have given the instance the name of another test. */
    private static void requireName(TestCase instance, String wanted) {
        instance.countTestCases();
        String name = instance.getName();
        if (name != null && !Mirror.isSame(name, wanted) && Member.method(Mirror.classOf(instance), name, 0) != null) {
            throw Mirror.unsupported("a constructor that gives a test the name of another");
        }
    }

    public static TestCase create(Class<?> type, String name) {
        Member named = ByName.constructor(type, true);
        Member plain = ByName.constructor(type, false);
        if (!new Member(type, -1).is("public") || (named == null && plain == null)) {
            throw Mirror.refuse("JUnit 3 does not run this: the class and a constructor that takes nothing or a name"
                    + " must be public");
        }
        if (named != null) {
            return (TestCase) named.invoke(null, name);
        }
        TestCase test = (TestCase) plain.invoke(null);
        test.setName(name);
        return test;
    }

    /** Adds what is wanted of the tests that a class has by their names. */
    public static void addTests(Bag<Test> tests, Class<?> type) {
        if (wantedClass == null) {
            throw Mirror.unsupported("a `TestSuite` that a test makes");
        }
        if (type == wantedClass && Words.indexOf(wantedName, "test", 0) == 0) {
            made = create(type, wantedName);
            requireName(made, wantedName);
            tests.add(made);
        }
    }

    /** Those of the class and then of each superclass, by the hash of the name. `wanted` has been made already. */
    public static Bag<Test> allTests(Class<?> type, TestCase wanted) {
        Bag<Member> methods = new Bag<>();
        for (Member method : Mirror.members(type, "*")) {
            if (!method.isField() && Words.indexOf(method.name(), "test", 0) == 0 && method.type() == void.class
                    && method.parameters().length == 0) {
                int at = methods.size();
                methods.add(method);
                for (; at > 0 && comesAfter(methods.get(at - 1), method); at--) {
                    methods.set(at, methods.get(at - 1));
                }
                methods.set(at, method);
            }
        }
        Bag<Test> tests = new Bag<>();
        for (int i = 0; i < methods.size(); i++) {
            Member method = methods.get(i);
            if (!method.is("public") || !new Member(method.owner, -1).is("public")) {
                throw Mirror.unsupported("listing tests that are not public, or whose class is not,");
            }
            tests.add(wanted != null && Mirror.isSame(method.name(), wantedName) ? wanted
                : create(type, method.name()));
        }
        if (tests.size() == 0) {
            throw Mirror.unsupported("listing the tests of a class that has none");
        }
        return tests;
    }

    private static boolean comesAfter(Member one, Member other) {
        return one.owner == other.owner && one.name().hashCode() > other.name().hashCode();
    }

    /** Whether a suite runs the case. One that was made as the wanted one may have changed its name. */
    public static boolean admits(TestCase test, String name) {
        return test == made || (Mirror.classOf(test) == wantedClass
            && (name == null || Mirror.isSame(name, wantedName)));
    }

    public static void noteRun() {
        hasRun = true;
    }
}
