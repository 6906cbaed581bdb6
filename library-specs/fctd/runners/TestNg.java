package fctd.runners;

import java.util.Iterator;
import org.testng.SkipException;

/** TestNG, as far as its releases since 6.9 agree. */
public class TestNg extends LifeCycle {
    private static final String TEST = "org.testng.annotations.Test";
    private static final String PROVIDER = "org.testng.annotations.DataProvider";

    public TestNg(TestClass type) {
        super(type);
    }

    @Override
    protected boolean givesUp(Throwable thrown) {
        return thrown instanceof SkipException;
    }

    @Override
    protected boolean isShared(TestClass level) {
        return true;
    }

    @Override
    protected void validate(TestClass level) {
        Member constructor = Member.method(level.type, "<init>", 0);
        boolean isPublic = level.lineage[0].is("public") && constructor != null && constructor.is("public");
        if (!isPublic) {
            throw Mirror.unsupported("a class of TestNG that is not public with a public, plain constructor");
        }
    }

    @Override
    protected boolean hasOwnThread() {
        Mark own = test.mark(TEST);
        Mark shared = type.mark(TEST);
        return isTimed(own == null ? shared : own, "timeOut")
            || (shared != null && isTimed(shared, "timeOut") && Mirror.either());
    }

    @Override
    protected void callFixture(Member fixture, Object instance) {
        for (Mark mark : fixture.marks()) {
            if (mark.is("org.testng.annotations.*") && isTimed(mark, "timeOut")) {
                onOwnThread(() -> super.callFixture(fixture, instance));
                return;
            }
        }
        super.callFixture(fixture, instance);
    }

    /** TestNG prints the instance and files it by its hash code. */
    @Override
    protected Object create(TestClass level) {
        Object instance = level.create();
        if (Member.method(level.type, "toString", 0).owner != Object.class) {
            instance.toString();
        }
        if (Member.method(level.type, "hashCode", 0).owner != Object.class) {
            instance.hashCode();
        }
        return instance;
    }

    @Override
    protected void runTest() {
        Mark own = test.mark(TEST);
        Mark mark = own == null ? type.mark(TEST) : own;
        String provider = mark.text("dataProvider", "");
        for (int left = mark.number("invocationCount", 1); left > 0; left--) {
            if (Words.length(provider) == 0) {
                runRow(mark, new Object[0]);
            } else {
                runRows(mark, provided(provider, (Class<?>) mark.value("dataProviderClass", null)));
            }
        }
        if (rows() == 0) {
            throw Mirror.skip("TestNG has nothing to run it with");
        }
    }

    private void runRows(Mark mark, Object rows) {
        if (rows instanceof Iterator<?> iterator) {
            Elements.drain(iterator, it -> runRow(mark, it));
        } else {
            Elements.each(rows, it -> runRow(mark, it));
        }
    }

    private void runRow(Mark mark, Object given) {
        if (!(given instanceof Object[] row)) {
            throw Mirror.unsupported("a row of a data provider that is no array");
        }
        Class<?>[] parameters = test.parameters();
        boolean endsInArray = row.length > 0 && row.length == parameters.length
                && Mirror.emptyArray(parameters[row.length - 1]) != null;
        boolean isSpread = endsInArray && !Boxes.fits(parameters[row.length - 1], row[row.length - 1]);
        if (row.length != parameters.length || isSpread) {
            throw Mirror.unsupported("a parameter that the test framework fills in");
        }
        for (int i = 0; i < row.length; i++) {
            if (row[i] != null && Boxes.fits(parameters[i], row[i])
                    && !Mirror.isInstance(Mirror.boxed(parameters[i]), row[i])) {
                throw Mirror.unsupported("widening a value of a row, which the versions of TestNG treat differently,");
            }
        }
        String pattern = mark.text("expectedExceptionsMessageRegExp", ".*");
        once(() -> {
            Throwable thrown = callTest(type.instance, row);
            if (thrown != null && !Mirror.isSame(pattern, ".*")) {
                String message = thrown.getMessage();
                if (message == null || !message.matches(pattern)) {
                    if (thrown instanceof SkipException skip) {
                        throw skip;
                    } else if (message != null && message.indexOf('\n') >= 0) {
                        throw Mirror.unsupported("a pattern for a message of several lines");
                    }
                    throw Mirror.fail("the exception's message may not match `" + pattern + "`");
                }
            }
        });
    }

    private Object provided(String name, Class<?> other) {
        Member found = null;
        int count = 0;
        for (Member method : other == null ? type.members : Mirror.members(other, "*")) {
            Mark mark = method.mark(PROVIDER);
            String given = mark == null ? "" : mark.text("name", "");
            if (mark != null && Mirror.isSame(name, Words.length(given) == 0 ? method.name() : given)) {
                mark.allowOnly("name");
                found = method;
                count++;
            }
        }
        if (count != 1 || found.parameters().length > 0 || (other != null && !found.is("static"))) {
            throw Mirror.unsupported("the data provider `" + name + "`, which is missing or is no plain method,");
        } else if (found.type() != Object[][].class && found.type() != Iterator.class) {
            throw Mirror.unsupported("a data provider that gives neither `Object[][]` nor an `Iterator`");
        }
        return found.invoke(type.instance);
    }
}
