package com.google.common.truth;

import fctd.assertions.Values;
import fctd.runners.Mirror;
import java.util.Arrays;
import java.util.Map;

public class MapSubject extends Subject {
    MapSubject(Map<?, ?> actual) {
        super(actual);
    }

    private Map<?, ?> map() {
        return (Map<?, ?>) actual;
    }

    public final void isEmpty() {
        assert map().isEmpty();
    }

    public final void isNotEmpty() {
        assert !map().isEmpty();
    }

    public final void hasSize(int size) {
        new IterableSubject(map().keySet()).hasSize(size);
    }

    public final void containsKey(Object key) {
        assert Values.hasKey(map(), key);
    }

    public final void doesNotContainKey(Object key) {
        assert !Values.hasKey(map(), key);
    }

    private boolean hasEntry(Object key, Object value) {
        return Values.hasKey(map(), key) && areEqual(map().get(key), value);
    }

    public final void containsEntry(Object key, Object value) {
        assert hasEntry(key, value);
    }

    public final void doesNotContainEntry(Object key, Object value) {
        assert !hasEntry(key, value);
    }

    public final Ordered containsExactly() {
        return new IterableSubject(map().keySet()).containsExactly();
    }

    /** Takes keys and values in turn. */
    public final Ordered containsExactly(Object key, Object value, Object... rest) {
        Object[] all = join(key, value, rest);
        Object[] keys = new Object[all.length / 2];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = all[2 * i];
        }
        if (all.length % 2 == 1 || new fctd.assertions.Values.Group(keys, Subject::areEqual).hasDuplicates()) {
            throw new IllegalArgumentException(Mirror.anyText());
        }
        for (int i = 0; i < keys.length; i++) {
            containsEntry(keys[i], all[2 * i + 1]);
        }
        return new IterableSubject(map().keySet()).containsExactlyElementsIn(Arrays.asList(keys));
    }

    public final Ordered containsExactlyEntriesIn(Map<?, ?> expected) {
        for (Map.Entry<?, ?> entry : expected.entrySet()) {
            containsEntry(entry.getKey(), entry.getValue());
        }
        return new IterableSubject(map().keySet()).containsExactlyElementsIn(expected.keySet());
    }
}
