import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

public class SortingTest {
    @Test
    public void sortingUndoesAShuffle() {
        List<Integer> all = new ArrayList<>();
        for (int i = 0; i < 100; i++) all.add(i);
        Collections.shuffle(all);
        Collections.sort(all);
        assertEquals(42, (int) all.get(42));
    }

    @Test
    public void equalElementsStayShuffled() { //~ unproved
        String first = new String("a");
        List<String> all = new ArrayList<>(List.of(first, new String("a")));
        Collections.shuffle(all);
        Collections.sort(all);
        assertSame(first, all.get(0));
    }
}
