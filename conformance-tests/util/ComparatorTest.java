package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Comparator;
import org.junit.Test;

public class ComparatorTest {
    @Test
    public void naturalOrderAsksCompareTo() {
        Comparator<String> order = Comparator.naturalOrder();
        assertTrue(order.compare("ant", "bee") < 0);
        assertThrows(NullPointerException.class, () -> order.compare(null, "bee"));
    }

    @Test
    public void reverseOrderSwapsTheArguments() {
        assertTrue(Comparator.<Integer>reverseOrder().compare(1, 2) > 0);
    }

    @Test
    public void reversingTwiceRestoresTheOrder() {
        Comparator<Integer> order = (a, b) -> a % 10 - b % 10;
        assertTrue(order.reversed().compare(21, 12) > 0);
        assertTrue(order.reversed().reversed().compare(21, 12) < 0);
    }

    @Test
    public void comparingUsesTheKey() {
        Comparator<String> order = Comparator.comparing(String::length);
        assertTrue(order.compare("zz", "aaa") < 0);
    }

    @Test
    public void comparingUsesTheOrderOfKeys() {
        Comparator<String> order = Comparator.comparing(String::length, Comparator.<Integer>reverseOrder());
        assertTrue(order.compare("zz", "aaa") > 0);
    }

    @Test
    public void primitiveKeys() {
        assertEquals(0, Comparator.<String>comparingInt(String::length).compare("a", "b"));
        assertTrue(Comparator.<Integer>comparingLong(it -> -it).compare(1, 2) > 0);
        assertTrue(Comparator.<Integer>comparingDouble(it -> it / 2.0).compare(1, 2) < 0);
    }

    @Test
    public void thenComparingBreaksTies() {
        Comparator<String> order = Comparator.<String>comparingInt(String::length).thenComparing(it -> it);
        assertTrue(order.compare("b", "a") > 0);
        assertTrue(order.compare("b", "aa") < 0);
    }

    @Test
    public void nullsGoFirstOrLast() {
        assertTrue(Comparator.nullsFirst(Comparator.<String>naturalOrder()).compare(null, "a") < 0);
        assertTrue(Comparator.nullsLast(Comparator.<String>naturalOrder()).compare(null, "a") > 0);
    }

    @Test
    public void withoutAnOrderOtherValuesTie() {
        assertEquals(0, Comparator.<String>nullsFirst(null).compare("a", "b"));
    }

    @Test
    public void nullArgumentsAreRejected() {
        assertThrows(NullPointerException.class, () -> Comparator.comparingInt(null));
        assertThrows(NullPointerException.class, () -> Comparator.<String>naturalOrder().thenComparingInt(null));
    }
}
