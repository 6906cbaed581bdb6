import static org.junit.Assert.*;

import java.util.function.IntUnaryOperator;
import lib.Functions;
import org.junit.Test;

public class FunctionsTest {
    private int calls;

    @Test
    public void aSpecRunsALambda() {
        assertEquals(2, Functions.rise(i -> 2 * i));
    }

    @Test
    public void eachRunOfALambdaFindsWhatTheLastHasWritten() { //~ unproved
        assertEquals(0, Functions.rise(i -> calls++));
    }

    @Test
    public void aCallThatCannotThrowIsDefined() {
        Functions.needsRisky(1);
    }

    @Test
    public void aCallThatMayThrowMayBeUndefined() { //~ unproved
        Functions.needsRisky(-1);
    }

    @Test
    public void aCallbackCallsALambda() {
        IntUnaryOperator key = i -> -i;
        Functions.keep((a, b) -> key.applyAsInt(1));
    }

    @Test
    public void aCallbackCallsAFunctionOfTheLibrary() { //~ unproved
        IntUnaryOperator key = Functions.foreign();
        Functions.keep((a, b) -> key.applyAsInt(1));
    }
}
