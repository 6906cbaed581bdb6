public final class Point {
    private final /*@ spec_public @*/ int x;
    private final /*@ spec_public @*/ String name;
    private int hash;

    //@ ensures this.x == x;
    public /*@ pure @*/ Point(int x, String name) {
        this.x = x;
        this.name = name;
    }

    //@ also ensures \result == \java_math(31 * x + name.length());
    public int hashCode() {
        if (hash == 0) hash = 31 * x + name.length();
        return hash;
    }
}
