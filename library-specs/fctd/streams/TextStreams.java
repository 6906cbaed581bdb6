package fctd.streams;

import fctd.models.Matchers;
import fctd.models.Texts;
import fctd.runners.Mirror;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The streams of the parts of a text. Each reads its text only once it runs. */
public final class TextStreams {
    private TextStreams() { }

    public static IntStream chars(CharSequence text) {
        return new IntPipe(Stage.<Integer>source(() -> new Units(text, false)));
    }

    public static IntStream codePoints(CharSequence text) {
        return new IntPipe(Stage.<Integer>source(() -> new Units(text, true)));
    }

    public static Stream<String> lines(String text) {
        return new Pipe<>(Stage.<String>source(() -> new Cursor<String>() {
            private String rest = text.replace("\r\n", "\n").replace('\r', '\n');

            @Override
            boolean advance() {
                if (rest.isEmpty()) {
                    return false;
                }
                int end = rest.indexOf('\n');
                String line = end < 0 ? rest : rest.substring(0, end);
                rest = end < 0 ? "" : rest.substring(end + 1);
                return found(Texts.withText(line));
            }
        }));
    }

    public static Stream<String> pieces(Pattern pattern, CharSequence text) {
        return new Pipe<>(Stage.<String>source(() -> new Cursor<String>() {
            private final String[] pieces = pattern.split(text);
            private final String original = text.toString();
            private int at;

            @Override
            boolean advance() {
                requireUnchanged(original.contentEquals(text));
                return at < pieces.length && found(pieces[at++]);
            }
        }));
    }

    public static Stream<MatchResult> results(Matcher matcher) {
        return new Pipe<>(Stage.<MatchResult>source(() -> new Cursor<MatchResult>() {
            private long changes = Matchers.changeCount(matcher);
            private boolean isOver;

            @Override
            boolean advance() {
                requireUnchanged(Matchers.changeCount(matcher) == changes);
                isOver = isOver || !matcher.find();
                changes = Matchers.changeCount(matcher);
                return !isOver && found(matcher.toMatchResult());
            }
        }));
    }

    private static void requireUnchanged(boolean isUnchanged) {
        if (!isUnchanged) {
            throw Mirror.unsupported("changing a text or a matcher while its stream runs");
        }
    }

    private static final class Units extends Cursor<Integer> {
        private final CharSequence text;
        private final boolean joinsPairs;
        private final int length;
        private final String original;
        private int at;

        Units(CharSequence text, boolean joinsPairs) {
            this.text = text;
            this.joinsPairs = joinsPairs;
            length = text.length();
            original = text instanceof StringBuilder || text instanceof StringBuffer ? text.toString() : null;
        }

        @Override
        boolean advance() {
            requireUnchanged(original == null ? text.length() == length : original.contentEquals(text));
            if (at == length) {
                return false;
            }
            char unit = text.charAt(at++);
            boolean isPair = joinsPairs && Character.isHighSurrogate(unit) && at < length
                    && Character.isLowSurrogate(text.charAt(at));
            return found(isPair ? Character.toCodePoint(unit, text.charAt(at++)) : unit);
        }
    }
}
