package org.assertj.core.api;

import fctd.assertions.Values;
import fctd.runners.Mirror;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

public abstract class AbstractAssert<SELF extends AbstractAssert<SELF, ACTUAL>, ACTUAL> {
    protected final ACTUAL actual;
    protected final SELF myself;

    @SuppressWarnings("unchecked")
    protected AbstractAssert(ACTUAL actual, Class<?> selfType) {
        this.actual = actual;
        myself = (SELF) this;
    }

    final SELF check(boolean condition) {
        assert condition;
        return myself;
    }

    /** The value, which must not be null. */
    final ACTUAL present() {
        assert actual != null;
        return actual;
    }

    protected void failWithMessage(String message, Object... arguments) {
        assert false;
    }

    /** Releases differ on whether they notice this before a failure. */
    static void requireGiven(Object argument) {
        if (argument == null) {
            throw Mirror.unsupported("null as the argument of this assertion");
        }
    }

    public SELF as(String description, Object... arguments) {
        // AssertJ formats the description only for a failure.
        return myself;
    }

    public SELF describedAs(String description, Object... arguments) {
        return myself;
    }

    public SELF withFailMessage(String message, Object... arguments) {
        if (arguments.length > 0) {
            String.format(message, arguments);
        }
        return myself;
    }

    public SELF overridingErrorMessage(String message, Object... arguments) {
        return withFailMessage(message, arguments);
    }

    public SELF isEqualTo(Object expected) {
        return check(Values.areEqual(actual, expected));
    }

    public SELF isNotEqualTo(Object other) {
        return check(!Values.areEqual(actual, other));
    }

    public void isNull() {
        assert actual == null;
    }

    public SELF isNotNull() {
        return check(actual != null);
    }

    public SELF isSameAs(Object expected) {
        return check(actual == expected);
    }

    public SELF isNotSameAs(Object other) {
        return check(actual != other);
    }

    private boolean isAmong(Object values) {
        Values.Group group = new Values.Group(values, Values::areEqual);
        if (group.elements.length == 0) {
            throw Mirror.unsupported("a choice of no values");
        }
        return group.has(actual);
    }

    public SELF isIn(Object... values) {
        return check(isAmong(values));
    }

    public SELF isIn(Iterable<?> values) {
        return check(isAmong(values));
    }

    public SELF isNotIn(Object... values) {
        return check(!isAmong(values));
    }

    public SELF isNotIn(Iterable<?> values) {
        return check(!isAmong(values));
    }

    public SELF isInstanceOf(Class<?> type) {
        return check(Mirror.isInstance(type, actual));
    }

    public SELF isNotInstanceOf(Class<?> type) {
        return check(!Mirror.isInstance(type, present()));
    }

    public SELF isExactlyInstanceOf(Class<?> type) {
        return check(present().getClass() == type);
    }

    public SELF hasToString(String expected) {
        return check(present().toString().equals(expected));
    }

    public SELF hasSameHashCodeAs(Object other) {
        return check(present().hashCode() == other.hashCode());
    }

    public SELF matches(Predicate<? super ACTUAL> passes) {
        return check(passes.test(actual) && (actual != null || Mirror.either()));
    }

    public SELF satisfies(Consumer<? super ACTUAL> demands) {
        // Later releases gather the failures, and throw one of their own.
        if (Mirror.attempt(() -> demands.accept(actual)) != null) {
            throw Mirror.unsupported("an assumption inside `satisfies`");
        }
        return check(actual != null || Mirror.either());
    }

    public <T> SELF returns(T expected, Function<? super ACTUAL, T> getter) {
        return check(Values.areEqual(getter.apply(present()), expected));
    }

    @Override
    public boolean equals(Object other) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int hashCode() {
        return 1;
    }
}
