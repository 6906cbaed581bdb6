package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.junit.Test;

public class CompletableFutureTest {
    @Test
    public void completesOnce() throws Exception {
        CompletableFuture<String> future = new CompletableFuture<>();
        assertEquals("none", future.getNow("none"));
        assertTrue(future.complete("a"));
        assertFalse(future.complete("b"));
        assertFalse(future.cancel(true));
        assertEquals("a", future.get());
    }

    @Test
    public void stagesOfACompletedFutureRunAtOnce() {
        CompletableFuture<Integer> two = CompletableFuture.completedFuture("ab").thenApply(String::length);
        assertEquals(4, (int) two.thenCombine(two, Integer::sum).join());
        assertEquals(3, (int) two.thenCompose(it -> CompletableFuture.completedFuture(it + 1)).join());
        assertTrue(CompletableFuture.allOf(two, two).isDone());
    }

    @Test
    public void aFailureIsWrapped() {
        RuntimeException failure = new IllegalStateException("no");
        CompletableFuture<String> future = CompletableFuture.failedFuture(failure);
        assertSame(failure, assertThrows(CompletionException.class, future::join).getCause());
        assertSame(failure, assertThrows(ExecutionException.class, future.thenApply(String::trim)::get).getCause());
        assertEquals("no", future.exceptionally(Throwable::getMessage).join());
    }

    @Test
    public void aCancelledFutureHasNoValue() {
        CompletableFuture<String> future = new CompletableFuture<>();
        assertTrue(future.cancel(false));
        assertThrows(CancellationException.class, future::join);
    }
}
