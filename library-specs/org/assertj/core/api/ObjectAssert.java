package org.assertj.core.api;

import java.util.function.Function;

public class ObjectAssert<T> extends AbstractAssert<ObjectAssert<T>, T> {
    public ObjectAssert(T actual) {
        super(actual, ObjectAssert.class);
    }

    public <V> ObjectAssert<V> extracting(Function<? super T, V> getter) {
        return new ObjectAssert<>(getter.apply(present()));
    }
}
