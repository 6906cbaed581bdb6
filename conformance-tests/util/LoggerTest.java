package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.Test;

public class LoggerTest {
    @Test
    public void itKeepsItsName() {
        assertEquals("a.b", Logger.getLogger("a.b").getName());
    }

    @Test
    public void loggingReturns() {
        Logger logger = Logger.getLogger("a.b");
        logger.fine("m");
        logger.log(Level.FINEST, "m {0}", 1);
        logger.log(Level.FINEST, "m", new Error());
    }

    @Test
    public void aLevelHoldsBackLowerOnes() {
        Logger logger = Logger.getAnonymousLogger();
        logger.setLevel(Level.WARNING);
        assertTrue(logger.isLoggable(Level.SEVERE));
        logger.info(() -> "" + 1 / new int[0].length);
    }

    @Test
    public void levelsHaveNamesAndValues() {
        assertEquals("INFO", Level.INFO.getName());
        assertEquals(800, Level.INFO.intValue());
    }
}
