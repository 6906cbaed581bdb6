/** A strictly pure constructor keeps no argument. */
public final class Keeping {
    private static final long[] NONE = {};
    private final /*@ nullable @*/ Object held;

    //@ ensures true;
    public /*@ strictly_pure @*/ Keeping(char[] text) {
        held = text.length == 0 ? NONE : new long[1];
    }

    //@ ensures true;
    public /*@ strictly_pure @*/ Keeping(long[] words) { //~ unproved: may keep an argument
        held = words.length == 0 ? words : new long[1];
    }
}
