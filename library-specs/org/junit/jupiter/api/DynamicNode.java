package org.junit.jupiter.api;

import fctd.runners.Words;

public abstract class DynamicNode {
    private final String name;

    DynamicNode(String name) {
        this.name = Words.requireName(name);
    }

    public String getDisplayName() {
        return name;
    }
}
