import static org.junit.Assert.*;

import java.util.*;
import java.util.stream.*;
import org.junit.Test;

/** Each of these fails on a JVM, where a stream does more or less than a lazy one would. */
public class ReadAheadTest {
    private final List<Integer> list = new ArrayList<>(List.of(1, 2));

    private static Stream<Integer> failingLate() {
        return Stream.of(1).flatMap(x -> Stream.of(1, 0).map(y -> 1 / y));
    }

    @Test
    public void lazyEnough() {
        assertEquals(Optional.of(1), failingLate().findFirst());
        assertEquals(List.of(1, 2, 2), list.stream().flatMap(x -> Stream.of(x, 2)).sorted().limit(3).toList());
    }

    @Test
    public void changedAtTheEnd() { //~ unsupported
        list.stream().anyMatch(list::remove);
    }

    @Test
    public void iterated() { //~ unproved
        failingLate().iterator().next();
    }

    @Test
    public void joined() { //~ unsupported
        Stream.concat(failingLate(), Stream.of(1)).findFirst();
    }

    @Test
    public void sortedForNothing() { //~ unsupported
        Stream.of(1, 0).map(y -> 1 / y).sorted().limit(0).toList();
    }

    @Test
    public void sortedAlready() { //~ contradicted
        IntStream rest = IntStream.range(0, 3).filter(y -> 1 / (2 - y) >= 0);
        assertThrows(ArithmeticException.class, () -> rest.sorted().findFirst());
    }

    @Test
    public void theClassIsNotTheModel() { //~ unproved|limit
        assertTrue(list.stream().getClass().getName().startsWith("fctd"));
    }

    @Test
    public void boundByConcat() { //~ unsupported
        Stream<Integer> both = Stream.concat(list.stream(), Stream.of(2));
        list.add(5);
        assertEquals(4, both.toList().size());
    }
}
