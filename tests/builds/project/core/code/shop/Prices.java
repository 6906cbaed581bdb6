package shop;

public final class Prices {
    public static char currency() {
        return '£';
    }

    public static int doubled(int price) {
        return price * 2;
    }
}
