package math;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.fail;

import java.math.RoundingMode;
import org.junit.Test;

public class RoundingModeTest {
    @Test
    public void constantsHaveNamesAndPlaces() {
        assertEquals("HALF_UP", RoundingMode.HALF_UP.name());
        assertEquals("FLOOR", RoundingMode.FLOOR.toString());
        assertEquals(6, RoundingMode.HALF_EVEN.ordinal());
        assertNotSame(RoundingMode.UP, RoundingMode.DOWN);
    }

    @Test
    public void valuesAreInOrder() {
        RoundingMode[] all = RoundingMode.values();
        assertEquals(8, all.length);
        for (int i = 0; i < all.length; i++) {
            assertSame(all[i], RoundingMode.valueOf(i));
        }
    }

    @Test
    public void isFoundByName() {
        assertSame(RoundingMode.CEILING, RoundingMode.valueOf("CEILING"));
        assertThrows(IllegalArgumentException.class, () -> RoundingMode.valueOf("ceiling"));
    }

    @Test
    public void refusesOtherNumbers() {
        assertThrows(IllegalArgumentException.class, () -> RoundingMode.valueOf(8));
        assertThrows(IllegalArgumentException.class, () -> RoundingMode.valueOf(-1));
    }

    @Test
    public void selectsACase() {
        switch (RoundingMode.FLOOR) {
            case FLOOR:
                break;
            default:
                fail();
        }
    }
}
