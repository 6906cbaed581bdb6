package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PackingTest {
    @Test
    public void fillsWholeBoxes() {
        assertEquals(2, Packing.boxes(24));
    }

    @Test
    public void startsAnotherBox() {
        assertEquals(3, Packing.boxes(25));
    }
}
