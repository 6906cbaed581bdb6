// Copying a string's characters out: an exact fit and an empty range are fine, a null target is not.
public class CharsIntoArray {
    /*@ public normal_behavior
      @   requires sink.length == text.length();
      @   assignable sink[*];
      @   ensures (\forall int k; 0 <= k && k < sink.length; sink[k] == text.charAt(k));
      @*/
    public static void exactFit(String text, char[] sink) {
        text.getChars(0, text.length(), sink, 0);
    }

    /*@ public normal_behavior
      @   ensures true;
      @*/
    public static void emptyRangeAtBothEnds(String text, char[] sink) {
        text.getChars(text.length(), text.length(), sink, sink.length);
    }

    /*@ public normal_behavior
      @   requires sink.length == text.length();
      @*/
    public static void oneSlotShort(String text, char[] sink) { //~ refuted
        text.getChars(0, text.length(), sink, 1);
    }

    /*@ public normal_behavior
      @   requires text.length() == 1 && sink.length == 1;
      @   ensures sink[0] == \old(sink[0]);
      @*/
    public static void targetIsUnchanged(String text, char[] sink) { //~ refuted
        text.getChars(0, 1, sink, 0);
    }

    /*@ public exceptional_behavior
      @   requires text.length() >= 1;
      @   signals_only NullPointerException;
      @*/
    public static void nullTargetThrows(String text) {
        text.getChars(0, 1, null, 0);
    }
}
