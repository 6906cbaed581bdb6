package lang;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class ThrowableTest {
    private static class Quiet extends Throwable {
        Quiet() {
            super(null, null, false, false);
        }
    }

    @Test
    public void message() {
        assertNull(new Throwable().getMessage());
        assertEquals("why", new Throwable("why").getMessage());
        assertEquals("why", new Throwable("why").getLocalizedMessage());
    }

    @Test
    public void cause() {
        Throwable cause = new Error("root");
        assertSame(cause, new Throwable("why", cause).getCause());
        assertEquals("java.lang.Error: root", new Throwable(cause).getMessage());
        assertNull(new Throwable((Throwable) null).getMessage());
    }

    @Test
    public void initCauseWorksOnce() {
        Throwable thrown = new Throwable();
        Throwable cause = new Error();
        assertThrows(IllegalArgumentException.class, () -> thrown.initCause(thrown));
        assertSame(thrown, thrown.initCause(cause));
        assertSame(cause, thrown.getCause());
        assertThrows(IllegalStateException.class, () -> thrown.initCause(null));
    }

    @Test
    public void someConstructorsFixTheCause() {
        assertThrows(IllegalStateException.class, () -> new Throwable("why", null).initCause(new Error()));
        assertThrows(IllegalStateException.class, () -> new ClassNotFoundException().initCause(new Error()));
    }

    @Test
    public void suppressed() {
        Throwable thrown = new IllegalStateException();
        Throwable other = new Error();
        assertEquals(0, thrown.getSuppressed().length);
        thrown.addSuppressed(other);
        assertArrayEquals(new Throwable[] {other}, thrown.getSuppressed());
        assertThrows(IllegalArgumentException.class, () -> thrown.addSuppressed(thrown));
        assertThrows(NullPointerException.class, () -> thrown.addSuppressed(null));
    }

    @Test
    public void suppressionCanBeTurnedOff() {
        Throwable thrown = new Quiet();
        thrown.addSuppressed(new Error());
        assertEquals(0, thrown.getSuppressed().length);
    }

    @Test
    public void toStringShowsTheClassAndTheMessage() {
        assertEquals("java.lang.Throwable", new Throwable().toString());
        assertEquals("java.lang.Exception: why", new Exception("why").toString());
    }

    @Test
    public void fillInStackTrace() {
        Throwable thrown = new Throwable();
        assertSame(thrown, thrown.fillInStackTrace());
    }
}
