package fctd.runners;

/** The texts that annotations hold. */
public final class Words {
    private static final String NAMES = "{index}{displayName}{arguments}{argumentsWithNames}{argumentSetName}"
            + "{argumentSetNameOrArgumentsWithNames}{default_display_name}";

    private Words() {}

    static boolean isAmong(String word, Object[] words) {
        for (Object other : words) {
            if (Mirror.isSame(word, (String) other)) {
                return true;
            }
        }
        return false;
    }

    /** -1 if there is none. */
    static int indexOf(char[] text, char[] part, int from) {
        for (int at = from; at + part.length <= text.length; at++) {
            if (startsWith(text, part, at)) {
                return at;
            }
        }
        return -1;
    }

    static int indexOf(String text, String part, int from) {
        return indexOf(Mirror.chars(text), Mirror.chars(part), from);
    }

    static boolean startsWith(char[] text, char[] part, int at) {
        int same = 0;
        while (same < part.length && at + same < text.length && text[at + same] == part[same]) {
            same++;
        }
        return same == part.length;
    }

    static int length(String text) {
        return Mirror.chars(text).length;
    }

    static String trim(String text) {
        char[] chars = Mirror.chars(text);
        int from = 0;
        int to = chars.length;
        while (from < to && chars[from] <= ' ') {
            from++;
        }
        while (from < to && chars[to - 1] <= ' ') {
            to--;
        }
        return Mirror.part(text, from, to);
    }

    /** For the name that a test's code gives to a row or a dynamic test. */
    public static String requireName(String name) {
        if (name == null || name.isEmpty() || (name.charAt(0) <= ' ' && name.trim().isEmpty())) {
            throw Mirror.fail("a name must not be blank");
        }
        return name;
    }

    /** A pattern that `MessageFormat` refuses fails the test. `known` lists the names that may stand in braces. */
    static void checkPattern(String pattern, String known) {
        char[] chars = Mirror.chars(pattern);
        for (int at = 0; at < chars.length; at++) {
            if (chars[at] != '{') {
                continue;
            }
            int end = at + 1;
            boolean isNumber = true;
            for (; end < chars.length && chars[end] != '}'; end++) {
                isNumber &= '0' <= chars[end] && chars[end] <= '9';
            }
            boolean isClosed = end < chars.length && end > at + 1;
            if (!isClosed || !(isNumber && end < at + 5 || indexOf(known, Mirror.part(pattern, at, end + 1), 0) >= 0)) {
                throw Mirror.unsupported("the pattern of names `" + pattern + "`");
            }
        }
    }

    static void checkJupiterPattern(Mark mark) {
        String pattern = mark.text("name", null);
        if (pattern != null) {
            checkPattern(requireName(pattern), NAMES);
        }
    }
}
