package org.junit.jupiter.api;

import java.util.stream.Stream;

public class DynamicContainer extends DynamicNode {
    /** An iterable or a stream. */
    public final Object children;

    private DynamicContainer(String name, Object children) {
        super(name);
        this.children = children;
    }

    public static DynamicContainer dynamicContainer(String name, Iterable<? extends DynamicNode> children) {
        return new DynamicContainer(name, children);
    }

    public static DynamicContainer dynamicContainer(String name, Stream<? extends DynamicNode> children) {
        return new DynamicContainer(name, children);
    }
}
