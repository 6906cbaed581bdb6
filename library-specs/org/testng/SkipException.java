package org.testng;

import fctd.runners.Abort;

@SuppressWarnings("serial")
public class SkipException extends RuntimeException implements Abort {
    public SkipException(String message) {
        super(message);
    }

    public SkipException(String message, Throwable cause) {
        super(message, cause);
    }
}
