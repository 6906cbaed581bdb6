// A quantifier whose array indices are sums, which gives a solver no simple trigger.
public class MatchingRun {
    /*@ public normal_behavior
      @   requires 0 <= left && left <= right && right <= text.length;
      @   assignable \nothing;
      @   ensures 0 <= \result && right + \result <= text.length;
      @   ensures (\forall int k; 0 <= k && k < \result; text[left + k] == text[right + k]);
      @   ensures right + \result == text.length || text[left + \result] != text[right + \result];
      @*/
    public static int length(int[] text, int left, int right) {
        int run = 0;
        /*@ maintaining 0 <= run && right + run <= text.length;
          @ maintaining (\forall int k; 0 <= k && k < run; text[left + k] == text[right + k]);
          @ decreasing text.length - run;
          @*/
        while (right + run < text.length && text[left + run] == text[right + run]) {
            run++;
        }
        return run;
    }

    /*@ public normal_behavior
      @   requires 0 <= left && left <= right && right <= text.length;
      @   assignable \nothing;
      @   ensures \result > 0;
      @*/
    public static int neverEmpty(int[] text, int left, int right) { //~ refuted
        return length(text, left, right);
    }
}
