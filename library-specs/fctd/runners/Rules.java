package fctd.runners;

import org.junit.rules.MethodRule;
import org.junit.rules.TestRule;
import org.junit.runner.Description;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.Statement;

/** JUnit 4's rules, each of which wraps the statement that runs a test or a class. */
public final class Rules {
    static final String OF_TEST = "org.junit.Rule";
    static final String OF_CLASS = "org.junit.ClassRule";

    private Rules() {}

    public static Statement statement(Action action) {
        return new Statement() {
            @Override
            public void evaluate() throws Throwable {
                action.run();
            }
        };
    }

    static boolean has(TestClass type, String kind) {
        for (Member member : type.members) {
            if (member.mark(kind) != null) {
                return true;
            }
        }
        return false;
    }

    static void validate(TestClass type) {
        for (Member member : type.members) {
            boolean isOfClass = member.mark(OF_CLASS) != null;
            if (!isOfClass && member.mark(OF_TEST) == null) {
                continue;
            }
            boolean isMethodRule = Mirror.isSubclass(member.type(), MethodRule.class);
            boolean isRule = Mirror.isSubclass(member.type(), TestRule.class) || (isMethodRule && !isOfClass);
            boolean isReachable = member.is("public") && (!isOfClass || new Member(member.owner, -1).is("public"));
            if (!isRule || !isReachable || member.is("static") != isOfClass) {
                throw JUnit4.refuse("`" + member.name() + "` must be a public rule, and static only as a `@ClassRule`");
            } else if (isOfClass && isMethodRule) {
                throw Mirror.unsupported("a `@ClassRule` that is also a `MethodRule`");
            }
        }
    }

    static void runClass(TestClass type, Action inside) throws Throwable {
        if (has(type, OF_CLASS)) {
            wrap(type, OF_CLASS, null, null, new Description(type.type, null), statement(inside)).evaluate();
        } else {
            inside.run();
        }
    }

    static void runTest(TestClass type, Object instance, Member test, Description description, Action inside)
            throws Throwable {
        wrap(type, OF_TEST, instance, test, description, statement(inside)).evaluate();
    }

    /** The highest `order` lies innermost. Within one order a `MethodRule` does, and then the first member. */
    private static Statement wrap(
            TestClass type, String kind, Object instance, Member test, Description description, Statement inside) {
        Object[] rules = new Object[type.members.length];
        long[] ranks = new long[rules.length];
        for (int i = 0; i < rules.length; i++) {
            Mark mark = type.members[i].mark(kind);
            if (mark != null) {
                rules[i] = type.members[i].invoke(instance);
                if (rules[i] == null) {
                    throw Mirror.fail("the rule `" + type.members[i].name() + "` is null");
                }
                ranks[i] = 2L * mark.number("order", -1) + (rules[i] instanceof TestRule ? 0 : 1);
            }
        }
        Statement whole = inside;
        for (int next = highest(rules, ranks); next >= 0; next = highest(rules, ranks)) {
            if (rules[next] instanceof TestRule rule) {
                whole = rule.apply(whole, description);
            } else {
                whole = ((MethodRule) rules[next]).apply(whole, new FrameworkMethod(test), instance);
            }
            rules[next] = null;
        }
        return whole;
    }

    private static int highest(Object[] rules, long[] ranks) {
        int found = -1;
        for (int i = 0; i < rules.length; i++) {
            if (rules[i] != null && (found < 0 || ranks[i] > ranks[found])) {
                found = i;
            }
        }
        return found;
    }
}
