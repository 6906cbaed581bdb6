package lib;

public final class Loops {
    private Loops() {}

    public static int indexOf(int[] all, int wanted) {
        for (int i = 0; i < all.length; i++) {
            if (all[i] == wanted) {
                return i;
            }
        }
        return -1;
    }

    public static boolean allPositive(int[] all) {
        for (int each : all) {
            if (each <= 0) {
                return false;
            }
        }
        return true;
    }

    public static int count(String text, char letter) {
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == letter) {
                count++;
            }
        }
        return count;
    }

    public static long sum(int[] all) {
        long sum = 0;
        for (int each : all) {
            sum += each;
        }
        return sum;
    }

    public static int least(int[] all) {
        int least = all[0];
        for (int i = 1; i < all.length; i++) {
            if (all[i] < least) {
                least = all[i];
            }
        }
        return least;
    }

    public static long[] widened(int[] all) {
        long[] wide = new long[all.length];
        for (int i = 0; i < all.length; i++) {
            wide[i] = all[i];
        }
        return wide;
    }

    public static void fill(int[] all, int value) {
        for (int i = 0; i < all.length; i++) {
            all[i] = value;
        }
    }
}
