package language;

import static org.junit.Assert.assertEquals;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** Static fields outlive a test, so a later test does not see their first values. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class SharedStateTest {
    static int count;

    @Test
    public void first() { //~ verified|unproved
        count++;
    }

    @Test
    public void second() { //~ unproved|contradicted
        assertEquals(0, count);
    }
}
