import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

/** One order of a hash table stands for all, but only in a loop that cannot tell them apart. */
public class AnyOrderTest {
    private static Set<Integer> downFrom(int count) {
        Set<Integer> set = new HashSet<>();
        for (int i = count; i > 0; i--) set.add(i);
        return set;
    }

    @Test
    public void anIteratorThatCounts() {
        Set<Integer> set = downFrom(2000);
        Iterator<Integer> each = set.iterator();
        int count = 0;
        while (each.hasNext()) {
            assertTrue(set.contains(each.next()));
            count++;
        }
        assertEquals(2000, count);
        assertFalse(each.hasNext());
    }

    @Test
    public void aCounterThatIsRead() { //~ unproved
        int count = 0;
        for (int item : downFrom(3)) {
            assertEquals(3 - count, item);
            count++;
        }
    }

    @Test
    public void twoAtATime() { //~ unproved
        Iterator<Integer> each = downFrom(4).iterator();
        while (each.hasNext()) assertTrue(each.next() > each.next());
    }

    @Test
    public void aSecondThroughAnAlias() { //~ unproved
        Iterator<Integer> each = downFrom(4).iterator();
        Iterator<Integer> same = each;
        while (each.hasNext()) assertTrue(each.next() > same.next());
    }

    @Test
    public void aSecondThroughAnObject() { //~ unproved
        Iterator<Integer> each = downFrom(4).iterator();
        class Taker {
            int taken = each.next();
        }
        while (each.hasNext()) assertTrue(each.next() > new Taker().taken);
    }

    @Test
    public void theLastOneIsRemoved() { //~ unproved
        Set<Integer> set = downFrom(3);
        Iterator<Integer> each = set.iterator();
        while (each.hasNext()) each.next();
        each.remove();
        assertFalse(set.contains(1));
    }
}
