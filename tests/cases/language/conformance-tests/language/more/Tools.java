package language.more;

public class Tools {
    public static final int SEVEN = 7;

    public static class Gadget {
        public int zero;
    }

    public static int pick() { return 2; }
    public static int twice(int x) { return 2 * x; }
}
