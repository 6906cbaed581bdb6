package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ObjectTest {
    static class Plain {
        Object copy() throws CloneNotSupportedException {
            return super.clone();
        }
    }

    static class Copyable extends Plain implements Cloneable {}

    private static class Seventeen {
        @Override
        public int hashCode() {
            return 17;
        }
    }

    @Test
    public void equalsIsIdentity() {
        Object object = new Object();
        assertTrue(object.equals(object));
        assertFalse(object.equals(new Object()));
        assertFalse(object.equals(null));
    }

    @Test
    public void hashCodeIsStable() {
        Object object = new Object();
        assertEquals(object.hashCode(), object.hashCode());
    }

    @Test
    public void getClassIsTheRuntimeClass() {
        Object text = "text";
        assertSame(String.class, text.getClass());
        assertSame(Object.class, new Object().getClass());
    }

    @Test
    public void toStringShowsTheClassAndTheHash() {
        assertEquals("lang.ObjectTest$Seventeen@11", new Seventeen().toString());
    }

    @Test
    public void cloneNeedsCloneable() throws Exception {
        Copyable original = new Copyable();
        Object copy = original.copy();
        assertNotSame(original, copy);
        assertSame(Copyable.class, copy.getClass());
        assertThrows(CloneNotSupportedException.class, () -> new Plain().copy());
    }
}
