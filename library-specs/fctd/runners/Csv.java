package fctd.runners;

/** Reads a `@CsvSource`, as far as the parsers of JUnit 5 and 6 agree. */
final class Csv {
    private final Mark mark;
    private final char[] delimiter;
    private final char quote;
    private final boolean trims;
    private final Object[] nulls;

    private String line;
    private char[] chars;
    private int at;

    Csv(Mark mark) {
        mark.allowOnly("value", "textBlock", "useHeadersInDisplayName", "quoteCharacter", "delimiter",
                "delimiterString", "emptyValue", "nullValues", "maxCharsPerColumn", "commentCharacter",
                "ignoreLeadingAndTrailingWhitespace");
        char single = (char) mark.number("delimiter", 0);
        char[] several = Mirror.chars(mark.text("delimiterString", ""));
        if (single != 0 && several.length > 0) {
            throw Mirror.fail("`@CsvSource` must have only one delimiter");
        }
        this.mark = mark;
        delimiter = several.length > 0 ? several : new char[] {single == 0 ? ',' : single};
        quote = (char) mark.number("quoteCharacter", '\'');
        trims = mark.flag("ignoreLeadingAndTrailingWhitespace", true);
        nulls = mark.values("nullValues");
    }

    void each(Elements.Sink<Object[]> sink) {
        Object[] lines = mark.values("value");
        String block = mark.text("textBlock", "");
        char comment = (char) mark.number("commentCharacter", '#');
        if ((lines.length == 0) == (Words.length(block) == 0)) {
            throw Mirror.fail("`@CsvSource` must have either a `value` or a `textBlock`");
        } else if (delimiter[0] == quote || delimiter[0] == comment || quote == comment) {
            throw Mirror.unsupported("one character in two roles of a `@CsvSource`");
        }
        // All are read before any runs, so a malformed one fails the others.
        Bag<Object[]> rows = new Bag<>();
        for (Object text : lines) {
            rows.add(row((String) text, comment));
        }
        char[] all = Mirror.chars(block);
        for (int start = 0, end = 0; end <= all.length; end++) {
            if (end == all.length || all[end] == '\n') {
                if (end > start && all[start] != comment) {
                    rows.add(row(Mirror.part(block, start, end), comment));
                }
                start = end + 1;
            }
        }
        int first = mark.flag("useHeadersInDisplayName", false) ? 1 : 0;
        for (int i = first; i < rows.size(); i++) {
            if (first > 0 && !isHeader(rows.get(0), rows.get(i).length)) {
                throw Mirror.unsupported("a row that does not fit its header");
            }
            sink.accept(rows.get(i));
        }
    }

    private static boolean isHeader(Object[] names, int count) {
        boolean fits = names.length == count;
        for (Object name : names) {
            fits &= name != null && Words.length(Words.trim((String) name)) > 0;
        }
        return fits;
    }

    private Error disputed() {
        return Mirror.unsupported("the row `" + line + "`, which the versions of JUnit may read differently,");
    }

    private Object[] row(String text, char comment) {
        line = text;
        chars = Mirror.chars(text);
        char[] trimmed = Mirror.chars(Words.trim(text));
        if (trimmed.length == 0 || trimmed[0] == comment) {
            throw disputed();
        }
        Bag<Object> cells = new Bag<>();
        for (at = 0; at <= chars.length; at += delimiter.length) {
            cells.add(cell());
        }
        return cells.toArray();
    }

    private boolean isAtEnd() {
        return at == chars.length || Words.startsWith(chars, delimiter, at);
    }

    private void skipBlanks() {
        while (trims && !isAtEnd() && chars[at] <= ' ') {
            next();
        }
    }

    private char next() {
        if (at == chars.length || chars[at] == '\n' || chars[at] == '\r' || chars[at] == 0) {
            throw disputed();
        }
        return chars[at++];
    }

    /** An empty cell without quotes is null. */
    private String cell() {
        int start = at;
        skipBlanks();
        boolean isQuoted = !isAtEnd() && chars[at] == quote;
        String text = isQuoted ? quoted() : plain();
        int length = Words.length(text);
        int limit = mark.number("maxCharsPerColumn", 4096);
        boolean isNull = Words.isAmong(text, nulls);
        boolean isPadded = at - start > length + (isQuoted ? 2 : 0) || (length == 0 && !isQuoted);
        if (at - start >= limit || (isQuoted && isNull) || (isPadded && delimiter[0] <= ' ')) {
            throw disputed();
        } else if (length > 0) {
            return isNull ? null : text;
        }
        text = isQuoted ? mark.text("emptyValue", "") : null;
        if (text != null && Words.isAmong(text, nulls)) {
            throw disputed();
        }
        return text;
    }

    private String plain() {
        int start = at;
        int end = at;
        boolean isBlank = true;
        while (!isAtEnd()) {
            char unit = next();
            if (unit == quote && isBlank) {
                throw disputed();
            }
            isBlank &= unit <= ' ';
            end = unit > ' ' || !trims ? at : end;
        }
        if (end > start && (isBlank || isOtherSpace(chars[start]) || isOtherSpace(chars[end - 1]))) {
            throw disputed();
        }
        return Mirror.part(line, start, end);
    }

    private static boolean isOtherSpace(char unit) {
        return unit == 0x1680 || (0x2000 <= unit && unit <= 0x200A) || unit == 0x2028 || unit == 0x2029
                || unit == 0x205F || unit == 0x3000;
    }

    /** Two quotes stand for one. */
    private String quoted() {
        String text = null;
        while (at < chars.length && chars[at] == quote) {
            int start = ++at;
            while (next() != quote) {
                continue;
            }
            text = (text == null ? "" : text + quote) + Mirror.part(line, start, at - 1);
        }
        skipBlanks();
        if (!isAtEnd()) {
            throw disputed();
        }
        return text;
    }
}
