import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions that have something to match, which random strings seldom do. */
public final class TextSamples {
    private static final String[] EXPRESSIONS = {
        "a*", "(a)|(?<b>b)", "(\\w)\\1?", "^.|$", "(?:a|b)+?c", "\\b", "(?<=a)b?", "(?i)[A-B]{1,2}", "(a+)(b*)",
    };
    private static final String[] TEXTS = {"", "a", "aab", "ab abc", "b\r\na", "cba"};
    private static final String[] REPLACEMENTS = {"$0$0", "$1", "${b}", "$3", "\\$", "$"};

    private TextSamples() { }

    private static String pick(String[] choices, int which) { return choices[Math.floorMod(which, choices.length)]; }

    public static String replacement(int which) { return pick(REPLACEMENTS, which); }
    public static Pattern pattern(int which) { return Pattern.compile(pick(EXPRESSIONS, which)); }
    public static Matcher matcher(int which, int text) { return pattern(which).matcher(pick(TEXTS, text)); }
    public static Function<MatchResult, String> replacer() { return match -> "<" + match.start(); }

    public static Matcher matched(int which, int text) {
        Matcher matcher = matcher(which, text);
        matcher.find();
        return matcher;
    }
}
