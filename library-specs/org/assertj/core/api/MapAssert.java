package org.assertj.core.api;

import fctd.assertions.Values;
import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.Map;

@SuppressWarnings({"unchecked", "varargs"})
public class MapAssert<K, V> extends AbstractAssert<MapAssert<K, V>, Map<K, V>> {
    public MapAssert(Map<K, V> actual) {
        super(actual, MapAssert.class);
    }

    public void isEmpty() {
        assert present().isEmpty();
    }

    public void isNullOrEmpty() {
        assert actual == null || actual.isEmpty();
    }

    public MapAssert<K, V> isNotEmpty() {
        return check(!present().isEmpty());
    }

    public MapAssert<K, V> hasSize(int size) {
        return check(present().size() == size);
    }

    public MapAssert<K, V> containsKey(K key) {
        return check(present().containsKey(key));
    }

    public MapAssert<K, V> containsKeys(K... keys) {
        for (Object key : GroupAssert.some(keys)) {
            containsKey((K) key);
        }
        return this;
    }

    public MapAssert<K, V> containsOnlyKeys(K... keys) {
        return onlyKeys(keys);
    }

    public MapAssert<K, V> containsOnlyKeys(Iterable<? extends K> keys) {
        return onlyKeys(Elements.of(keys));
    }

    private MapAssert<K, V> onlyKeys(Object[] keys) {
        new ListAssert<K>(present().keySet()).only(keys);
        if (keys.length != present().size()) {
            throw Mirror.unsupported("a key that is listed twice, which the versions of AssertJ treat differently,");
        }
        return this;
    }

    public MapAssert<K, V> doesNotContainKey(K key) {
        return check(!Values.hasKey(present(), key));
    }

    public MapAssert<K, V> containsValue(V value) {
        return check(present().containsValue(value));
    }

    public MapAssert<K, V> doesNotContainValue(V value) {
        return check(!present().containsValue(value));
    }

    private boolean has(Object key, Object value) {
        return present().containsKey(key) && Values.areEqual(actual.get(key), value);
    }

    public MapAssert<K, V> containsEntry(K key, V value) {
        return check(has(key, value));
    }

    public MapAssert<K, V> doesNotContainEntry(K key, V value) {
        return check(!has(key, value));
    }

    public MapAssert<K, V> contains(Map.Entry<? extends K, ? extends V>... entries) {
        GroupAssert.some(entries);
        for (Map.Entry<? extends K, ? extends V> entry : entries) {
            containsEntry(entry.getKey(), entry.getValue());
        }
        return this;
    }

    public MapAssert<K, V> containsOnly(Map.Entry<? extends K, ? extends V>... entries) {
        Object[] keys = new Object[entries.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = entries[i].getKey();
        }
        return contains(entries).containsOnlyKeys((K[]) keys);
    }
}
