package shop;

import org.apache.commons.lang3.mutable.MutableInt;

public final class Till {
    public static int pair(int price, MutableInt counter) {
        return Prices.doubled(price) + 1;
    }
}
