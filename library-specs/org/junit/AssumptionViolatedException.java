package org.junit;

@SuppressWarnings("serial")
public class AssumptionViolatedException extends org.junit.internal.AssumptionViolatedException {
    public AssumptionViolatedException(String message) {
        super(message);
    }

    public AssumptionViolatedException(String message, Throwable cause) {
        super(message, cause);
    }
}
