import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

public class ShortcutsTest {
    static String repeated() {
        String text = "";
        for (int i = 0; i < 2000; i++) text += "a";
        return text;
    }

    @Test
    public void aLongLoopBuildsItsString() {
        assertEquals(2000, repeated().length());
    }

    @Test
    public void aLongLoopSkipsNoTripOfItsString() { //~ contradicted
        assertTrue(repeated().length() < 100);
    }

    @Test
    public void anArrayCarriesAValueFromTheTripBefore() { //~ contradicted
        int[] box = null;
        int last = 0;
        for (int i = 0; i < 2000; i++) {
            box = new int[] {last};
            last = i;
        }
        assertTrue(box[0] < 100);
    }

    static Set<Integer> regrown() {
        Set<Integer> all = new HashSet<>();
        for (int i = 0; i < 100; i++) all.add(i);
        all.remove(0);
        all.remove(99);
        all.add(-5);
        return all;
    }

    @Test
    public void whatIsAddedAfterTheLastIsRemovedIsFound() {
        assertTrue(regrown().contains(-5) && !regrown().contains(99));
    }

    @Test
    public void whatIsAddedAfterTheLastIsRemovedIsNotMissed() { //~ contradicted
        assertFalse(regrown().contains(-5));
    }
}
