import java.util.HashMap;
import java.util.Map;

/** Strings, builders and collections in loops. */
public class Texts {
    //@ ensures \result.indexOf(' ') < 0;
    static String stripped(String s) {
        StringBuilder b = new StringBuilder();
        //@ loop_invariant 0 <= i <= s.length() && b.length() <= i;
        //@ loop_invariant (\forall int k; 0 <= k < b.length(); b.charAt(k) != ' ');
        for (int i = 0; i < s.length(); i++) if (s.charAt(i) != ' ') b.append(s.charAt(i));
        return b.toString();
    }

    //@ ensures \result.indexOf(' ') < 0;
    static String keepsTheSecond(String s) { //~ refuted
        StringBuilder b = new StringBuilder();
        for (int i = 0; i < s.length(); i++) if (i == 1 || s.charAt(i) != ' ') b.append(s.charAt(i));
        return b.toString();
    }

    //@ ensures \result.length() == s.length();
    //@ ensures (\forall int k; 0 <= k < s.length(); \result.charAt(k) == s.charAt(k));
    static String backwards(String s) { //~ refuted
        StringBuilder b = new StringBuilder();
        for (int i = s.length() - 1; i >= 0; i--) b.append(s.charAt(i));
        return b.toString();
    }

    //@ ensures \result.length() <= s.length();
    static String trimmed(String s) {
        return s.trim();
    }

    //@ ensures \result.length() == s.length();
    static String asLong(String s) { //~ refuted
        return s.trim();
    }

    //@ ensures true;
    static void filled(int n) {
        Map<Integer, Integer> table = new HashMap<>();
        //@ loop_invariant 0 <= i;
        for (int i = 0; i < n; i++) if (!table.containsKey(i)) table.put(i, i);
    }
}
