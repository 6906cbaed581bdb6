public final class Link {
    public final int key;
    private final /*@ nullable @*/ Link next;
    private int hash;

    //@ ensures this.key == key;
    public /*@ pure @*/ Link(int key, /*@ nullable @*/ Link next) { this.key = key; this.next = next; }

    //@ also public normal_behavior ensures \result == key;
    public /*@ pure @*/ int hashCode() {
        if (hash == 0) {
            hash = key;
            if (next != null) next.hash = key;
        }
        return hash;
    }
}
