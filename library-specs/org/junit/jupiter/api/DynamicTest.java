package org.junit.jupiter.api;

import fctd.runners.Mirror;
import java.net.URI;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;

public class DynamicTest extends DynamicNode {
    private final Executable executable;

    private DynamicTest(String name, Executable executable) {
        super(name);
        if (executable == null) {
            throw Mirror.fail("a dynamic test must have something to run");
        }
        this.executable = executable;
    }

    public static DynamicTest dynamicTest(String name, Executable executable) {
        return new DynamicTest(name, executable);
    }

    public static DynamicTest dynamicTest(String name, URI source, Executable executable) {
        throw Mirror.unsupported("a dynamic test with a source");
    }

    public static <T> Stream<DynamicTest> stream(
            Stream<T> inputs, Function<? super T, String> naming, ThrowingConsumer<? super T> test) {
        return inputs.map(it -> dynamicTest(naming.apply(it), () -> test.accept(it)));
    }

    public static <T> Stream<DynamicTest> stream(
            Iterator<T> inputs, Function<? super T, String> naming, ThrowingConsumer<? super T> test) {
        return stream(fctd.streams.Pipe.<T>over(() -> inputs), naming, test);
    }

    public static <T> Stream<DynamicTest> stream(Stream<? extends Named<T>> inputs, ThrowingConsumer<? super T> test) {
        return inputs.map(it -> dynamicTest(it.getName(), () -> test.accept(it.getPayload())));
    }

    public Executable getExecutable() {
        return executable;
    }
}
