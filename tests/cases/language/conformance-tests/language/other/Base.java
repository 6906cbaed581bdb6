package language.other;

public class Base {
    public static class Nested {
        public int value = 1;
    }

    public static int pick() { return 1; }
    static int width(int x) { return 1; }
    public static int width(long x) { return 2; }

    int hidden() { return 1; }
    protected int open() { return 1; }
    public int callHidden() { return hidden(); }
    public int callOpen() { return open(); }
}
