package org.junit.jupiter.api;

import fctd.runners.Mirror;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.TestAbortedException;

public class Assumptions {
    protected Assumptions() {}

    public static <V> V abort() {
        throw new TestAbortedException();
    }

    public static <V> V abort(String message) {
        throw new TestAbortedException(message);
    }

    public static <V> V abort(Supplier<String> message) {
        throw new TestAbortedException(message.get());
    }

    public static void assumeTrue(boolean assumption) {
        if (!assumption) {
            abort(Mirror.anyText());
        }
    }

    public static void assumeTrue(boolean assumption, String message) {
        assumeTrue(assumption);
    }

    public static void assumeTrue(boolean assumption, Supplier<String> message) {
        if (!assumption) {
            message.get();
        }
        assumeTrue(assumption);
    }

    public static void assumeTrue(BooleanSupplier assumption) {
        assumeTrue(assumption.getAsBoolean());
    }

    public static void assumeTrue(BooleanSupplier assumption, String message) {
        assumeTrue(assumption.getAsBoolean());
    }

    public static void assumeTrue(BooleanSupplier assumption, Supplier<String> message) {
        assumeTrue(assumption.getAsBoolean(), message);
    }

    public static void assumeFalse(boolean assumption) {
        assumeTrue(!assumption);
    }

    public static void assumeFalse(boolean assumption, String message) {
        assumeTrue(!assumption);
    }

    public static void assumeFalse(boolean assumption, Supplier<String> message) {
        assumeTrue(!assumption, message);
    }

    public static void assumeFalse(BooleanSupplier assumption) {
        assumeTrue(!assumption.getAsBoolean());
    }

    public static void assumeFalse(BooleanSupplier assumption, String message) {
        assumeTrue(!assumption.getAsBoolean());
    }

    public static void assumeFalse(BooleanSupplier assumption, Supplier<String> message) {
        assumeTrue(!assumption.getAsBoolean(), message);
    }

    public static void assumingThat(boolean assumption, Executable executable) {
        if (assumption) {
            Mirror.run(executable::execute);
        }
    }

    public static void assumingThat(BooleanSupplier assumption, Executable executable) {
        assumingThat(assumption.getAsBoolean(), executable);
    }
}
