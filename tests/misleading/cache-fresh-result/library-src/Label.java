public final class Label {
    private /*@ nullable @*/ String text;

    //@ ensures true;
    public /*@ pure @*/ Label() {}

    //@ also public normal_behavior ensures \fresh(\result);
    public /*@ pure @*/ String toString() {
        if (text == null) text = new String("a");
        return text;
    }
}
