package fctd.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The objects of one sequence of calls, by number, with copies of the arrays and fields that are watched.
 *
 * <p>A value is {@code n}, {@code #NUMBER}, or a JVM type letter and an integer, which for floats holds the bits. A
 * reply has a line {@code seen NUMBER CLASS KIND...} for each new object, and {@code elements NUMBER VALUE...} or
 * {@code field CELL VALUE} for each change.
 */
final class Store {
    private static final int MAX_LENGTH = 1 << 16;
    private static final int MAX_OBJECTS = 1 << 20;
    private static final Class<?>[] PRIMITIVES = {
        boolean.class, byte.class, short.class, char.class, int.class, long.class, float.class, double.class, void.class
    };

    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** An array, or a field of an object, with what it held when last reported. */
    private static final class Cell {
        String name;
        Object owner;
        Field field;
        Object known;
        boolean isReported;
    }

    private final ClassLoader loader;
    private final Map<Integer, Object> objects = new HashMap<>();
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Cell> cells = new ArrayList<>();
    private final StringBuilder news = new StringBuilder();

    /** fctd gives even numbers to the objects that it asks for. */
    private int nextNumber = 1;

    Store(ClassLoader loader) {
        this.loader = loader;
    }

    Class<?> type(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return Array.newInstance(type(name.substring(0, name.length() - 2)), 0).getClass();
        }
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        return Class.forName(name, false, loader);
    }

    Object value(String word) {
        if (word.equals("n")) {
            return null;
        }
        long number = Long.parseLong(word.substring(1));
        switch (word.charAt(0)) {
            case 'Z': return number != 0;
            case 'B': return (byte) number;
            case 'S': return (short) number;
            case 'C': return (char) number;
            case 'I': return (int) number;
            case 'J': return number;
            case 'F': return Float.intBitsToFloat((int) number);
            case 'D': return Double.longBitsToDouble(number);
            default: return objects.get((int) number);
        }
    }

    /** Null unless the object is a box. */
    private static String primitive(Object box) {
        if (box instanceof Integer) return "I" + box;
        if (box instanceof Boolean) return (Boolean) box ? "Z1" : "Z0";
        if (box instanceof Character) return "C" + (int) (Character) box;
        if (box instanceof Long) return "J" + box;
        if (box instanceof Byte) return "B" + box;
        if (box instanceof Short) return "S" + box;
        if (box instanceof Float) return "F" + Float.floatToIntBits((Float) box);
        if (box instanceof Double) return "D" + Double.doubleToLongBits((Double) box);
        return null;
    }

    static String hex(String text) {
        StringBuilder digits = new StringBuilder("t");
        for (int i = 0; i < text.length() * 4; i++) {
            digits.append(Character.forDigit(text.charAt(i / 4) >> (12 - i % 4 * 4) & 15, 16));
        }
        return digits.toString();
    }

    private static String text(String digits) {
        char[] units = new char[digits.length() / 4];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) Integer.parseInt(digits, 1 + 4 * i, 5 + 4 * i, 16);
        }
        return new String(units);
    }

    private String word(Object value, boolean isReference) {
        if (value == null || !isReference) {
            return value == null ? "n" : primitive(value);
        }
        Integer number = numbers.get(value);
        if (number == null) {
            number = nextNumber;
            nextNumber += 2;
            add(number, value);
            String name = value.getClass().getTypeName().replace(' ', '_');
            news.append("seen ").append(number).append(' ').append(name).append(' ').append(content(value)).append('\n');
        }
        return "#" + number;
    }

    private String content(Object value) {
        if (value instanceof String) {
            String text = (String) value;
            if (text.length() > MAX_LENGTH) {
                throw new TooLarge();
            }
            return "text " + hex(text) + (new String(text).intern() == text ? " 1" : " 0");
        }
        String boxed = primitive(value);
        if (boxed != null) {
            return "box " + boxed + (value(boxed) == value ? " 1" : " 0");
        }
        if (value instanceof Class) {
            return "class " + ((Class<?>) value).getTypeName();
        }
        if (value instanceof Enum) {
            return "constant " + ((Enum<?>) value).getDeclaringClass().getName() + " " + ((Enum<?>) value).name();
        }
        return value.getClass().isArray() ? "array " + Array.getLength(value) : "plain";
    }

    private void add(int number, Object value) {
        boolean isArray = value.getClass().isArray();
        if (objects.size() > MAX_OBJECTS || isArray && Array.getLength(value) > MAX_LENGTH) {
            throw new TooLarge();
        }
        objects.put(number, value);
        numbers.putIfAbsent(value, number);
        if (isArray) {
            Cell cell = new Cell();
            cell.name = "elements " + number;
            cell.owner = value;
            cells.add(cell);
        }
    }

    private Field field(String owner, String name) throws ReflectiveOperationException {
        Field field = type(owner).getDeclaredField(name);
        field.trySetAccessible();
        return field;
    }

    /** {@code make NUMBER CLASS KIND...}, {@code store ARRAY VALUE...} or {@code set OBJECT CLASS FIELD VALUE}. */
    void change(String[] words) throws ReflectiveOperationException {
        if (words[0].equals("make")) {
            add(Integer.parseInt(words[1]), make(words));
            return;
        }
        Object owner = value(words[1]);
        Field field = words[0].equals("set") ? field(words[2], words[3]) : null;
        if (field != null) {
            field.set(owner, value(words[4]));
        }
        for (int i = 2; field == null && i < words.length; i++) {
            Array.set(owner, i - 2, value(words[i]));
        }
        for (Cell cell : cells) {
            if (cell.owner == owner && Objects.equals(cell.field, field)) {
                remember(cell);
            }
        }
    }

    private Object make(String[] words) throws ReflectiveOperationException {
        switch (words[3]) {
            case "text":
                return words[5].equals("1") ? text(words[4]).intern() : text(words[4]);
            case "box":
                return value(words[4]);
            case "class":
                return type(words[4]);
            case "constant":
                return field(words[4], words[5]).get(null);
            case "array":
                return Array.newInstance(type(words[2]).getComponentType(), Integer.parseInt(words[4]));
            default:
                Object unsafe = field("sun.misc.Unsafe", "theUnsafe").get(null);
                return unsafe.getClass().getMethod("allocateInstance", Class.class).invoke(unsafe, type(words[2]));
        }
    }

    /** {@code watch (CELL OBJECT CLASS FIELD)...}. A field that cannot be read is passed over. */
    void watch(String[] words) {
        for (int i = 1; i < words.length; i += 4) {
            Cell cell = new Cell();
            cell.name = "field " + words[i];
            cell.owner = value(words[i + 1]);
            try {
                cell.field = field(words[i + 2], words[i + 3]);
                cell.field.get(cell.owner);
                cells.add(cell);
            } catch (ReflectiveOperationException hidden) {
                // fctd then knows the field only by its contracts.
            }
        }
    }

    private static void remember(Cell cell) throws IllegalAccessException {
        cell.isReported = true;
        if (cell.field != null) {
            cell.known = cell.field.get(cell.owner);
            return;
        }
        int length = Array.getLength(cell.owner);
        cell.known = Array.newInstance(cell.owner.getClass().getComponentType(), length);
        System.arraycopy(cell.owner, 0, cell.known, 0, length);
    }

    private static boolean isUnchanged(Cell cell) throws IllegalAccessException {
        if (cell.field != null) {
            Object now = cell.field.get(cell.owner);
            return cell.field.getType().isPrimitive() ? now.equals(cell.known) : now == cell.known;
        }
        if (!(cell.owner instanceof Object[])) {
            return Objects.deepEquals(cell.owner, cell.known);
        }
        Object[] now = (Object[]) cell.owner;
        Object[] known = (Object[]) cell.known;
        for (int i = 0; i < now.length; i++) {
            if (now[i] != known[i]) {
                return false;
            }
        }
        return true;
    }

    /** The new objects, then the changes, then how the request ended. */
    String reply(String ending, Object result, boolean isReference) throws IllegalAccessException {
        String last = ending + " " + word(result, isReference);
        StringBuilder changes = new StringBuilder();
        // Reporting a cell may bring further arrays to light.
        for (int at = 0; at < cells.size(); at++) {
            Cell cell = cells.get(at);
            if (cell.isReported && isUnchanged(cell)) {
                continue;
            }
            remember(cell);
            changes.append(cell.name);
            if (cell.field != null) {
                changes.append(' ').append(word(cell.known, !cell.field.getType().isPrimitive()));
            }
            for (int i = 0; cell.field == null && i < Array.getLength(cell.known); i++) {
                changes.append(' ').append(word(Array.get(cell.known, i), cell.known instanceof Object[]));
            }
            changes.append('\n');
        }
        String reply = news.append(changes).append(last).toString();
        news.setLength(0);
        return reply;
    }
}
