import java.util.function.IntSupplier;

public final class Hooks {
    public static int count;

    public static int either(boolean first, IntSupplier a, IntSupplier b) {
        if (!first) return b.getAsInt();
        return a.getAsInt();
    }

    public static int inAnotherOrder(IntSupplier a, IntSupplier b) {
        int second = b.getAsInt();
        return a.getAsInt() + second;
    }

    public static int readsEarlier(IntSupplier a) {
        int before = count;
        a.getAsInt();
        return before;
    }

    public static void callsTwice(IntSupplier a) {
        a.getAsInt();
        a.getAsInt();
    }
}
