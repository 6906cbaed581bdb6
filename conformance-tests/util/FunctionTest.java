package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Comparator;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.Test;

public class FunctionTest {
    @Test
    public void functionsComposeInBothOrders() {
        Function<Integer, Integer> twice = x -> x * 2;
        assertEquals(7, (int) twice.andThen(x -> x + 1).apply(3));
        assertEquals(8, (int) twice.compose((Integer x) -> x + 1).apply(3));
    }

    @Test
    public void identityGivesItsArgument() {
        assertEquals("a", Function.identity().apply("a"));
        assertNull(UnaryOperator.identity().apply(null));
    }

    @Test
    public void compositionRejectsNull() {
        Function<String, String> same = text -> text;
        assertThrows(NullPointerException.class, () -> same.andThen(null));
    }

    @Test
    public void twoArgumentsAreCombinedFirst() {
        BiFunction<String, String, String> join = (x, y) -> x + y;
        assertEquals(3, (int) join.andThen(String::length).apply("a", "bc"));
    }

    @Test
    public void predicatesShortCircuit() {
        Predicate<String> absent = text -> text == null;
        assertTrue(absent.or(String::isEmpty).test(null));
        assertFalse(absent.negate().and(String::isEmpty).test(null));
    }

    @Test
    public void predicatesTestEquality() {
        assertTrue(Predicate.isEqual(null).test(null));
        assertTrue(Predicate.not(Predicate.isEqual("a")).test("b"));
    }

    @Test
    public void consumersRunInOrder() {
        int[] total = {1};
        IntConsumer add = x -> total[0] += x;
        add.andThen(x -> total[0] *= x).accept(3);
        assertEquals(12, total[0]);
    }

    @Test
    public void extremesFollowTheComparator() {
        Comparator<String> byLength = (x, y) -> x.length() - y.length();
        assertEquals("z", BinaryOperator.minBy(byLength).apply("aa", "z"));
        assertEquals("aa", BinaryOperator.maxBy(byLength).apply("aa", "z"));
    }

    @Test
    public void primitiveOperatorsCompose() {
        assertEquals(-2, IntUnaryOperator.identity().andThen(x -> -x).compose(x -> x + 1).applyAsInt(1));
    }

    @Test
    public void primitivePredicatesCombine() {
        IntPredicate even = x -> x % 2 == 0;
        assertTrue(even.negate().and(x -> x > 0).test(3));
    }
}
