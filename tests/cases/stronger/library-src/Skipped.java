public final class Skipped {
    public static int one() {
        return 1;
    }
}
