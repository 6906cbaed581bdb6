public class IllDefined {
    //@ requires word[0] == 'a';
    public static void unguarded(char[] word) {} //~ unproved|refuted: undefined
    //@ requires word.length > 0 && word[0] == 'a';
    public static void guarded(char[] word) {}
}
