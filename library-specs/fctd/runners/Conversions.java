package fctd.runners;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;

/** How JUnit 5 turns a value of a row into an argument. */
final class Conversions {
    private Conversions() {}

    static Object convert(Object value, Class<?> type) {
        // What is no string either fits or fails.
        if (type == String.class || !(value instanceof String text) || Mirror.isInstance(type, value)) {
            return value;
        }
        for (Member constant : Mirror.isSubclass(type, Enum.class) ? Mirror.constants(type) : new Member[0]) {
            if (Mirror.isSame(constant.name(), text)) {
                return constant.invoke(null);
            }
        }
        Object converted = Mirror.isSubclass(type, Enum.class) ? null : parse(text, type);
        if (converted == null) {
            throw Mirror.unsupported("converting `" + text + "` to `" + Mirror.simpleName(type) + "`");
        }
        return converted;
    }

    private static Object parse(String text, Class<?> type) {
        if (type == BigInteger.class) {
            return new BigInteger(text);
        } else if (type == BigDecimal.class) {
            return new BigDecimal(text);
        } else if (type == Charset.class) {
            return Charset.forName(text);
        } else if (type == Class.class) {
            return Mirror.load(text);
        }
        boolean isBuiltIn = Mirror.isPrimitive(type) || Mirror.emptyArray(type) != null
                || Words.indexOf(Mirror.className(type), "java.", 0) == 0;
        return isBuiltIn ? Mirror.parse(type, text) : make(text, type);
    }

    /** By the class's only static method that makes one from a string, or else by such a constructor. */
    private static Object make(String text, Class<?> type) {
        Member found = null;
        int count = 0;
        for (Member method : Mirror.members(type, "*")) {
            if (!method.isField() && method.is("static") && takesText(method) && method.type() == type) {
                found = method;
                count++;
            }
        }
        for (Member constructor : count == 0 ? Mirror.members(type, "<init>") : new Member[0]) {
            found = takesText(constructor) ? constructor : found;
        }
        boolean isInner = Words.indexOf(Mirror.className(type), "$", 0) >= 0 && !new Member(type, -1).is("static");
        boolean isAbstract = count == 0 && new Member(type, -1).is("abstract");
        return found == null || count > 1 || isInner || isAbstract ? null : found.invoke(null, text);
    }

    private static boolean takesText(Member method) {
        Class<?>[] parameters = method.parameters();
        return !method.is("private") && parameters.length == 1 && parameters[0] == String.class;
    }
}
