package org.junit.runners.model;

import fctd.runners.Member;

public class FrameworkMethod {
    private final Member method;

    public FrameworkMethod(Member method) {
        this.method = method;
    }

    public String getName() {
        return method.name();
    }
}
