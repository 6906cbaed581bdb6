package org.junit.jupiter.api;

import fctd.runners.Words;

public interface Named<T> {
    String getName();

    T getPayload();

    static <T> Named<T> named(String name, T payload) {
        return of(name, payload);
    }

    static <T> Named<T> of(String name, T payload) {
        Words.requireName(name);
        return new Named<T>() {
            @Override
            public String getName() {
                return name;
            }

            @Override
            public T getPayload() {
                return payload;
            }

            @Override
            public String toString() {
                return name;
            }
        };
    }
}
