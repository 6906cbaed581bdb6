import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class CellTest {
    private final Cell cell = new Cell();

    static class Rogue extends Cell {
        void spoil() {
            value = -1;
        }
    }

    @Test
    public void invariantKept() {
        cell.value = 3;
        assertEquals(3, cell.get());
    }

    @Test
    public void invariantBroken() { //~ unproved
        cell.value = -1;
        cell.get();
    }

    @Test
    public void invariantBrokenBySubclass() { //~ unproved
        Rogue rogue = new Rogue();
        rogue.spoil();
        rogue.get();
    }

    @Test
    public void invariantOfArgumentBroken() { //~ unproved
        cell.value = -1;
        new View(cell);
    }

    @Test
    public void invariantBrokenByHelper() { //~ unproved
        cell.wreck();
        assertTrue(cell.get() >= 0);
    }

    @Test
    public void invariantBrokenThroughAnotherObject() { //~ unproved
        Cap cap = new Cap(cell);
        cell.set(Odd.any() & 0xff);
        assertTrue(cap.get() <= 10);
    }

    @Test
    public void codeCaseOnExactType() {
        assertEquals(1, cell.kind());
    }

    @Test
    public void codeCaseOnUnknownType() { //~ unproved
        assertEquals(1, Cell.any().kind());
    }

    @Test
    public void modelFieldAtRest() {
        assertEquals(0, new View(cell).total());
    }

    @Test
    public void groupChangesItsMembers() { //~ unproved
        new View(cell).stir();
        assertEquals(0, cell.value);
    }

    @Test
    public void callChangesAMappedField() { //~ unproved
        View view = new View(cell);
        cell.set(5);
        assertEquals(0, view.total());
    }

    @Test
    public void testChangesAMappedField() { //~ unproved
        View view = new View(cell);
        cell.value = 5;
        assertEquals(0, view.total());
    }

    @Test
    public void testChangesAMappedElement() { //~ unproved
        View view = new View(cell);
        view.slots[0] = 5;
        assertEquals(0, view.total());
    }

    @Test
    public void freshObjectsMayBeOne() { //~ unproved
        View view = new View(cell);
        assertNotSame(view.left, view.right);
    }

    @Test
    public void freshFieldMayBeThis() { //~ unproved
        View view = new View(cell);
        assertNotSame(view, view.left);
    }
}
