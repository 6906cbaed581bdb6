package lib;

public final class Numbers {
    public static final int LIMIT = 100;
    public static final Integer NONE = Integer.valueOf(-1);

    private Numbers() {}

    public static int clamp(int value, int low, int high) {
        if (low > high) {
            throw new IllegalArgumentException("no range");
        }
        return value < low ? low : Math.min(value, high);
    }

    public static int distance(int a, int b) {
        return Math.abs(a - b);
    }

    public static int percent(int value) {
        return clamp(value, 0, LIMIT);
    }

    public static String sign(int value) {
        switch (Integer.signum(value)) {
            case 0:
                return "zero";
            case 1:
                return "plus " + value;
            default:
                return null;
        }
    }

    public static int digits(int value) {
        int count = 1;
        while (value >= 10) {
            value /= 10;
            count++;
        }
        return count;
    }

    public static void run(Runnable task) {
        task.run();
    }

    public static int parse(String text, int fallback) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }
}
