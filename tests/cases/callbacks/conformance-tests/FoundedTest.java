import static org.junit.Assert.*;

import lib.Founded;
import org.junit.Test;

public class FoundedTest {
    static class Heir extends Founded {
        @Override
        public boolean hasPart() {
            return super.hasPart();
        }
    }

    @Test
    public void theConstructorSetsWhatAnOverriderReads() {
        assertTrue(new Heir().hasPart());
    }

    @Test
    public void andDoesNotLeaveItNull() { //~ contradicted
        assertNull(new Heir().part);
    }
}
