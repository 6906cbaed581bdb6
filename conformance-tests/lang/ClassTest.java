package lang;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ClassTest {
    @Test
    public void tellsPrimitivesAndArrays() {
        assertTrue(int.class.isPrimitive());
        assertFalse(Integer.class.isPrimitive());
        assertTrue(int[].class.isArray());
        assertFalse(String.class.isArray());
    }

    @Test
    public void givesComponentTypes() {
        assertSame(String.class, String[].class.getComponentType());
        assertNull(String.class.getComponentType());
    }

    @Test
    public void narrowsToASubclass() {
        assertSame(Integer.class, Integer.class.asSubclass(Number.class));
        assertThrows(ClassCastException.class, () -> String.class.asSubclass(Number.class));
    }

    @Test
    public void hasNoSuperclassAtTheTop() {
        assertNull(Object.class.getSuperclass());
        assertSame(Object.class, int[].class.getSuperclass());
    }
}
