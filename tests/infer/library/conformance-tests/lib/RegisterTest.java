package lib;

import static org.junit.Assert.*;

import org.junit.Test;

/** Each testOk passes, and its twin testBad fails. */
public class RegisterTest {
    private final Register register = new Register();

    @Test
    public void testOkList() {
        register.enrol("a");
        register.enrol("b");
        assertEquals(2, register.count());
        assertEquals("a", register.first());
    }

    @Test
    public void testBadList() {
        register.enrol("a");
        register.enrol("b");
        assertEquals("b", register.first());
    }

    @Test
    public void testOkLoop() {
        register.enrol("a");
        assertFalse(register.hasBlank());
    }

    @Test
    public void testBadLoop() {
        register.enrol(null);
        assertFalse(register.hasBlank());
    }

    @Test
    public void testOkMap() {
        register.set("k", "v");
        register.enrol("a");
        assertEquals("v", register.get("k"));
    }

    @Test
    public void testBadMap() {
        register.set("k", "v");
        register.set("k", "w");
        assertEquals("v", register.get("k"));
    }
}
