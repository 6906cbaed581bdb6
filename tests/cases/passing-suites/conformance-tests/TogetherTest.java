import static org.junit.Assert.*;

import org.junit.AfterClass;
import org.junit.Test;

/** The fixture checks what all the tests did, which no one test shows. */
public class TogetherTest {
    private static int count;

    @AfterClass
    public static void allRan() {
        assertEquals(2, count);
    }

    @Test
    public void one() { //~ unproved
        count++;
    }

    @Test
    public void two() { //~ unproved
        count++;
    }
}
