package shop;

public final class Packing {
    private Packing() {}

    /** How many boxes of twelve the items need. */
    public static int boxes(int items) {
        int boxes = 0;
        for (int left = items; left > 0; left -= 12) {
            boxes++;
        }
        return boxes;
    }
}
