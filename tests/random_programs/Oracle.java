/** Prints, for a variable and its value, a Java condition that only that value meets. */
class Oracle {
    static void fact(String condition) { System.out.print(condition + "\t"); }

    static void show(String name, boolean value) { fact(name + " == " + value); }

    static void show(String name, long value) { fact(name + " == " + value + "L"); }

    static void show(String name, double value) {
        if (value != value) fact("+" + name + " != +" + name);
        else if (value == 0) fact("1 / " + name + " == 1 / " + value);
        else if (Double.isInfinite(value)) fact(name + " == " + Math.signum(value) + " / 0");
        else fact(name + " == " + Double.toHexString(value));
    }

    static void show(String name, Object value) {
        fact(name + (value == null ? " == null" : " != null"));
        if (value instanceof Boolean it) show(name, it.booleanValue());
        else if (value instanceof Character it) show(name, (long) it.charValue());
        else if (value instanceof Double it) show(name, it.doubleValue());
        else if (value instanceof Number it) show(name, it.longValue());
        else if (value instanceof String it) fact(name + ".equals(\"" + escaped(it) + "\")");
        else if (value != null) {
            int length = java.lang.reflect.Array.getLength(value);
            fact(name + ".length == " + length);
            for (int i = 0; i < length; i++) {
                Number element = (Number) java.lang.reflect.Array.get(value, i);
                show(name + "[" + i + "]", element.longValue());
            }
        }
    }

    // A Unicode escape of a quote or a line break would end the literal, so low characters are octal.
    static String escaped(String text) {
        StringBuilder result = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (c < 128 && Character.isLetterOrDigit(c)) result.append(c);
            else result.append(String.format(c < 256 ? "\\%03o" : "\\u%04x", (int) c));
        }
        return result.toString();
    }
}
