package shop;

/** How many of an article are on the shelf. */
public final class Stock {
    private int count;

    /** @throws IllegalArgumentException if count is negative */
    public Stock(int count) {
        if (count < 0) {
            throw new IllegalArgumentException();
        }
        this.count = count;
    }

    public int count() {
        return count;
    }

    /** Takes one, and says whether there was any. */
    public boolean take() {
        if (count == 0) {
            return false;
        }
        count--;
        return true;
    }
}
