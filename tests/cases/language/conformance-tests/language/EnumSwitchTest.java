package language;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Kept apart, since javac shares one table among the enum switches of a class, and a failure spoils it. */
public class EnumSwitchTest {
    @Test
    public void switchOnThisInConstructor() { //~ contradicted|unproved|unsupported
        enum Early { ONE; Early() { switch (this) { case ONE: break; default: } } }
        assertTrue(Early.ONE != null);
    }
}
