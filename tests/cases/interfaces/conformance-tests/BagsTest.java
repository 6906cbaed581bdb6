import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

public class BagsTest {
    private final List<String> names = new ArrayList<>(List.of("a"));

    @Test
    public void reading() {
        assertEquals(1, Bags.count(names));
        assertEquals("b", Bags.first(List.of("b")));
    }

    @Test
    public void writing() {
        Bags.append(names, "b");
        assertEquals(List.of("a", "b"), names);
    }

    @Test
    public void aStaleViewIsNotModelled() { //~ unproved: isModelled
        List<String> view = names.subList(0, 1);
        names.add("b");
        Bags.count(view);
    }

    @Test
    public void aFixedListIsNotModifiable() { //~ unproved: precondition
        Bags.append(Arrays.asList("a"), "b");
    }

    @Test
    public void anOwnCollection() {
        assertTrue(new Counted().isEmpty());
    }
}
