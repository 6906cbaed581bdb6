package org.junit.internal;

import fctd.runners.Abort;
import fctd.runners.Mirror;

@SuppressWarnings("serial")
public class AssumptionViolatedException extends RuntimeException implements Abort {
    public AssumptionViolatedException(String message) {}

    public AssumptionViolatedException(String message, Throwable cause) {
        super(null, cause);
    }

    @Override
    public String getMessage() {
        return Mirror.either() ? null : Mirror.anyText();
    }
}
