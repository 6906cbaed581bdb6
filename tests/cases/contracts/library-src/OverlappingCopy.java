// A forward copy at an offset is right only if the two arrays are different objects.
public class OverlappingCopy {
    /*@ public normal_behavior
      @   requires into.length >= 1 && into.length <= from.length;
      @   ensures (\forall int k; 1 <= k && k < into.length; into[k] == \old(from[k - 1]));
      @*/
    public static void slideMaybeShared(int[] from, int[] into) { //~ refuted
        int at = 1;
        //@ loop_invariant 1 <= at && at <= into.length;
        //@ loop_invariant (\forall int k; 0 <= k && k < from.length; from[k] == \old(from[k]));
        //@ loop_invariant (\forall int k; 1 <= k && k < at; into[k] == \old(from[k - 1]));
        //@ decreases into.length - at;
        while (at < into.length) {
            into[at] = from[at - 1];
            at++;
        }
    }

    /*@ public normal_behavior
      @   requires from != into && into.length >= 1 && into.length <= from.length;
      @   ensures (\forall int k; 1 <= k && k < into.length; into[k] == \old(from[k - 1]));
      @*/
    public static void slideNeverShared(int[] from, int[] into) {
        int at = 1;
        //@ loop_invariant 1 <= at && at <= into.length;
        //@ loop_invariant (\forall int k; 0 <= k && k < from.length; from[k] == \old(from[k]));
        //@ loop_invariant (\forall int k; 1 <= k && k < at; into[k] == \old(from[k - 1]));
        //@ decreases into.length - at;
        while (at < into.length) {
            into[at] = from[at - 1];
            at++;
        }
    }
}
