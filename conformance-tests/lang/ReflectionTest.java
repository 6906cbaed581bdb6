package lang;

import static org.junit.Assert.*;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Map;
import org.junit.Test;

public class ReflectionTest {
    enum Size { SMALL, LARGE { } }

    private static final class Box extends Exception implements Cloneable, Serializable {}

    interface Shape {}

    @Test
    public void names() {
        assertEquals("Box", Box.class.getSimpleName());
        assertEquals("Entry[][]", Map.Entry[][].class.getSimpleName());
        assertEquals("[[Ljava.util.Map$Entry;", Map.Entry[][].class.getName());
        assertEquals("java.util.Map.Entry[]", Map.Entry[].class.getCanonicalName());
        assertEquals("[J", long[].class.getName());
        assertEquals("interface java.util.Map", Map.class.toString());
        assertEquals("int", int.class.toString());
        assertEquals("java.util", Map[].class.getPackageName());
        assertEquals("Ljava/lang/String;", String.class.descriptorString());
    }

    @Test
    public void anAnonymousClassHasNoName() {
        Class<?> type = new Object() {}.getClass();
        assertEquals("", type.getSimpleName());
        assertNull(type.getCanonicalName());
        assertTrue(type.isAnonymousClass());
        assertNull(type.getDeclaringClass());
        assertSame(ReflectionTest.class, type.getEnclosingClass());
    }

    @Test
    public void declarations() {
        assertSame(Exception.class, Box.class.getSuperclass());
        assertArrayEquals(new Class<?>[] {Cloneable.class, Serializable.class}, Box.class.getInterfaces());
        assertNull(Shape.class.getSuperclass());
        assertEquals(Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL, Box.class.getModifiers());
        assertTrue(Modifier.isAbstract(Shape.class.getModifiers()));
        assertTrue(Shape.class.isInterface() && Shape.class.isMemberClass());
        assertNotNull(Box.class.getClassLoader());
    }

    @Test
    public void missingMembers() {
        assertThrows(NoSuchMethodException.class, () -> String.class.getMethod("whisper"));
        assertThrows(NoSuchMethodException.class, () -> Object.class.getDeclaredMethod("size", int.class));
        assertThrows(NoSuchMethodException.class, () -> String.class.getDeclaredConstructor(long.class, char[].class));
        assertThrows(NoSuchMethodException.class, () -> Integer.class.getConstructor());
    }

    @Test
    public void enums() {
        assertArrayEquals(Size.values(), Size.class.getEnumConstants());
        assertNull(String.class.getEnumConstants());
        assertFalse(Size.LARGE.getClass().isEnum());
        assertSame(Size.class, Size.LARGE.getDeclaringClass());
        assertTrue(Size.SMALL.compareTo(Size.LARGE) < 0);
        assertSame(Size.LARGE, Enum.valueOf(Size.class, "LARGE"));
        assertThrows(IllegalArgumentException.class, () -> Enum.valueOf(Size.class, "HUGE"));
        assertSame(Locale.Category.FORMAT, Locale.Category.values()[1]);
        assertSame(Locale.Category.class, Locale.Category.valueOf("DISPLAY").getDeclaringClass());
    }

    @Test
    public void arrays() {
        Object numbers = Array.newInstance(int.class, 2);
        Array.set(numbers, 1, 7);
        assertArrayEquals(new int[] {0, 7}, (int[]) numbers);
        assertEquals(2, Array.getLength(numbers));
        assertEquals(7, Array.get(numbers, 1));
        assertEquals(7L, Array.getLong(numbers, 1));
        assertNull(((String[]) Array.newInstance(String.class, 1))[0]);
        assertThrows(IllegalArgumentException.class, () -> Array.getShort(numbers, 0));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> Array.get(numbers, 2));
        assertThrows(IllegalArgumentException.class, () -> Array.getLength("no array"));
        assertThrows(NegativeArraySizeException.class, () -> Array.newInstance(int.class, -1));
    }
}
