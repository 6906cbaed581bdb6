package org.assertj.core.api;

public class GenericComparableAssert<T> extends AbstractComparableAssert<GenericComparableAssert<T>, T> {
    public GenericComparableAssert(T actual) {
        super(actual, GenericComparableAssert.class);
    }
}
