package semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ControlFlowTest {
    enum Suit {
        CLUBS, HEARTS, SPADES
    }

    private static int factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    private static int descend(int n) {
        return n == 0 ? 0 : descend(n > 0 ? n - 1 : n);
    }

    @Test
    void testOkSwitchFallsThrough() {
        int key = 2;
        int sum = 0;
        switch (key) {
            case 1:
                sum += 1;
            case 2:
                sum += 2;
            default:
                sum += 4;
            case 3:
                sum += 8;
                break;
            case 4:
                sum += 16;
        }
        assertEquals(14, sum);
    }

    @Test
    void testBadSwitchFallsThrough() { //~ contradicted
        int key = 2;
        int sum = 0;
        switch (key) {
            case 1:
                sum += 1;
            case 2:
                sum += 2;
            default:
                sum += 4;
            case 3:
                sum += 8;
                break;
            case 4:
                sum += 16;
        }
        assertEquals(2, sum);
    }

    @Test
    void testOkSwitchOnCollidingStrings() {
        String key = "BB";
        int found;
        switch (key) {
            case "Aa":
                found = 1;
                break;
            case "BB":
                found = 2;
                break;
            default:
                found = 3;
        }
        assertEquals(2, found);
    }

    @Test
    void testBadSwitchOnCollidingStrings() { //~ contradicted
        String key = "BB";
        int found;
        switch (key) {
            case "Aa":
                found = 1;
                break;
            case "BB":
                found = 2;
                break;
            default:
                found = 3;
        }
        assertEquals(1, found);
    }

    @Test
    void testOkSwitchOnEnum() {
        Suit suit = Suit.SPADES;
        int points;
        switch (suit) {
            case HEARTS:
                points = 1;
                break;
            default:
                points = 0;
        }
        assertEquals(0, points);
    }

    @Test
    void testBadSwitchOnEnum() { //~ contradicted
        Suit suit = null;
        int points;
        switch (suit) {
            case HEARTS:
                points = 1;
                break;
            default:
                points = 0;
        }
        assertEquals(0, points);
    }

    @Test
    void testOkSwitchExpression() {
        Suit suit = Suit.HEARTS;
        int calls = 0;
        int points = switch (suit) {
            case CLUBS, SPADES -> 0;
            case HEARTS -> {
                calls++;
                yield calls++ + 10;
            }
        };
        assertEquals(2, calls);
        assertEquals(11, points);
    }

    @Test
    void testBadSwitchExpression() { //~ contradicted
        Suit suit = Suit.HEARTS;
        int calls = 0;
        int points = switch (suit) {
            case CLUBS, SPADES -> 0;
            case HEARTS -> {
                calls++;
                yield calls++ + 10;
            }
        };
        assertEquals(2, calls);
        assertEquals(12, points);
    }

    @Test
    void testOkLabelledJumps() {
        int visits = 0;
        outer: for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                if (j > i) {
                    continue outer;
                }
                if (i == 2) {
                    break outer;
                }
                visits++;
            }
        }
        assertEquals(3, visits);
    }

    @Test
    void testBadLabelledJumps() { //~ contradicted
        int visits = 0;
        outer: for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                if (j > i) {
                    continue outer;
                }
                if (i == 2) {
                    break outer;
                }
                visits++;
            }
        }
        assertEquals(7, visits);
    }

    @Test
    void testOkThousandTrips() {
        int sum = 0;
        for (int i = 1; i <= 1000; i++) {
            sum += i;
            assertTrue(sum <= 500500, "bounded");
        }
    }

    @Test
    void testBadThousandTrips() { //~ contradicted
        int sum = 0;
        for (int i = 1; i <= 1000; i++) {
            sum += i;
            assertTrue(sum < 500500, "bounded");
        }
    }

    @Test
    void testOkOverflowAfterThousandTrips() {
        int total = 0;
        int trips = 0;
        while (trips < 1000) {
            total += 2_147_483;
            trips++;
        }
        assertTrue(total > 0);
    }

    @Test
    void testBadOverflowAfterThousandTrips() { //~ contradicted
        int total = 0;
        int trips = 0;
        while (trips < 1000) {
            total += 2_147_484;
            trips++;
        }
        assertTrue(total > 0);
    }

    @Test
    void testOkRecursiveFactorial() {
        assertEquals(479001600, factorial(12));
        assertEquals(1932053504L, factorial(13));
    }

    @Test
    void testBadRecursiveFactorial() { //~ contradicted
        assertEquals(479001600, factorial(12));
        assertEquals(6227020800L, factorial(13));
    }

    @Test
    void testOkRecursionEnds() {
        assertEquals(0, descend(20));
    }

    @Test
    void testBadRecursionEnds() { //~ limit
        assertEquals(0, descend(-1));
    }
}
