package shop;

/** How many of an article are on the shelf. */
public final class Stock {
    private int count;

    public Stock(int count) {
        this.count = count;
    }

    public int count() {
        return count;
    }

    /** Takes as many as are wanted, or all that are left, and returns how many it took. */
    public int take(int wanted) {
        int taken = wanted < count ? wanted : count;
        count -= taken;
        return taken;
    }
}
