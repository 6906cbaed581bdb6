package org.junit.runner;

import fctd.runners.Mirror;

/** Of a test, or of its class. */
public class Description {
    private final Class<?> type;
    private final String method;

    public Description(Class<?> type, String method) {
        this.type = type;
        this.method = method;
    }

    public Class<?> getTestClass() {
        return type;
    }

    public String getClassName() {
        return Mirror.className(type);
    }

    public String getMethodName() {
        return method;
    }

    public String getDisplayName() {
        return method == null ? getClassName() : method + "(" + getClassName() + ")";
    }

    public boolean isTest() {
        return method != null;
    }

    public boolean isSuite() {
        return method == null;
    }

    @Override
    public String toString() {
        return getDisplayName();
    }
}
