import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class LogicTest {
    @Test
    public void forallCoversExistingObjects() {
        Logic it = Logic.make();
        Logic.clearAll();
        assertEquals(0, it.value);
    }

    @Test
    public void forallSkipsLaterObjects() { //~ unproved
        Logic.clearAll();
        assertEquals(0, Logic.make().value);
    }

    @Test
    public void rangeIsAUnion() { //~ contradicted
        assertFalse(Logic.inUnion(-9));
    }

    @Test
    public void rangeHasACast() { //~ contradicted
        assertFalse(Logic.lowByte(256));
    }

    @Test
    public void bodyIsNoRange() { //~ unproved
        Logic.noRange(7);
    }

    @Test
    public void boundByALaterVariable() { //~ unproved
        Logic.boundByALaterVariable(5);
    }

    @Test
    public void guardIsOpen() { //~ unproved
        assertEquals(1, Logic.guarded(Odd.any() > 0));
    }

    @Test
    public void circularDefinition() { //~ unproved
        assertEquals(0, Logic.circular());
    }

    @Test
    public void disjunction() {
        assertEquals(3, Logic.half(7));
    }

    @Test
    public void castDefinesNothing() { //~ unproved
        assertEquals(1, Logic.endsInOne());
    }

    @Test
    public void quotientDefinesNothing() { //~ unproved
        assertEquals(2, Logic.twoOrThree());
    }

    @Test
    public void roundingDefinesNothing() { //~ unproved
        assertEquals(16777216, Logic.rounded());
    }

    @Test
    public void wrappingIsSolved() {
        assertEquals(Integer.MAX_VALUE, Logic.wrapped());
    }

    @Test
    public void declaredException() throws Exception { //~ unproved
        Logic.declares();
    }

    @Test
    public void exceptionsMayAlias() { //~ unproved
        Object first = assertThrows(IllegalStateException.class, Logic::raise);
        assertNotSame(first, assertThrows(IllegalStateException.class, Logic::raise));
    }

    @Test
    public void frameOfTheCaseThatApplies() {
        Logic it = Logic.make();
        it.value = 1;
        it.sometimes(0);
        assertEquals(1, it.value);
    }

    @Test
    public void frameOfAnOpenCase() { //~ unproved
        Logic it = Logic.make();
        it.value = 1;
        it.sometimes(Odd.any());
        assertEquals(1, it.value);
    }

    @Test
    public void erasedResultIsCast() { //~ contradicted
        String text = Logic.launder(new Object());
    }

    @Test
    public void strictResultAliases() { //~ unproved
        int[] a = {1};
        Odd.noFrame(Logic.identity(a));
        assertEquals(1, a[0]);
    }

    @Test
    public void unmodelledEnsuresNotNeeded() {
        assertTrue(Logic.openSum() > 0);
    }

    @Test
    public void unmodelledEnsuresNeeded() { //~ unsupported
        assertEquals(3, Logic.openSum());
    }
}
