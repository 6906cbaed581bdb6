public class ImplicitThrow {
    //@ public exceptional_behavior signals_only ArrayIndexOutOfBoundsException;
    public static char pastTheEnd(char[] word) { return word[word.length]; }
}
