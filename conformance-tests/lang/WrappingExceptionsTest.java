package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.URISyntaxException;
import java.text.ParseException;
import java.time.format.DateTimeParseException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.junit.Test;

public class WrappingExceptionsTest {
    @Test
    public void anInvocationKeepsItsTarget() {
        Error cause = new Error();
        assertSame(cause, new InvocationTargetException(cause).getTargetException());
        assertSame(cause, new InvocationTargetException(cause, "m").getCause());
    }

    @Test
    public void anUndeclaredOneHasNoMessage() {
        Error cause = new Error();
        assertNull(new UndeclaredThrowableException(cause).getMessage());
        assertSame(cause, new UndeclaredThrowableException(cause).getUndeclaredThrowable());
    }

    @Test
    public void anExecutionNamesItsCause() {
        assertEquals("java.util.concurrent.TimeoutException",
                new ExecutionException(new TimeoutException()).getMessage());
    }

    @Test
    public void aParseKeepsItsPlace() {
        assertEquals(3, new ParseException("m", 3).getErrorOffset());
        assertEquals("text", new DateTimeParseException("m", "text", 1).getParsedString());
        assertEquals(-1, new URISyntaxException("a b", "space").getIndex());
    }
}
