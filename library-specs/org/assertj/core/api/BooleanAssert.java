package org.assertj.core.api;

public class BooleanAssert extends AbstractAssert<BooleanAssert, Boolean> {
    public BooleanAssert(Boolean actual) {
        super(actual, BooleanAssert.class);
    }

    public BooleanAssert isTrue() {
        return check(present());
    }

    public BooleanAssert isFalse() {
        return check(!present());
    }
}
