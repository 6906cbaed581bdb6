package bank;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Before;
import org.junit.Test;

public class ChallengeTest {
    private Purse purse;

    @Before
    public void personalise() {
        purse = new Purse();
        purse.personalise(42, 1000);
    }

    @Test
    public void testOkChallengeAsIndex() throws Exception {
        int[] seen = new int[16];
        int c = purse.challenge();
        seen[c]++;
        assertEquals("counted", 1, seen[purse.lastChallenge()]);
        assertEquals("limit is constant", 1000, purse.limit());
    }

    @Test
    public void testBadChallengeAsIndex() throws Exception { //~ unproved
        int[] seen = new int[7];
        int c = purse.challenge();
        seen[c]++;
        assertEquals("counted", 1, seen[purse.lastChallenge()]);
        assertEquals("limit is constant", 1000, purse.limit());
    }

    @Test
    public void testOkChallengeAsAmount() throws Exception {
        int c = purse.challenge();
        purse.credit(c + 1);
        assertTrue(purse.checkPin(42));
        if (c % 2 == 1) {
            purse.debit(c);
            assertEquals(1, purse.balance());
        } else {
            assertTrue(purse.balance() % 2 == 1);
        }
    }

    @Test
    public void testBadChallengeAsAmount() throws Exception { //~ unproved
        int c = purse.challenge();
        purse.credit(c + 1);
        assertTrue(purse.checkPin(42));
        if (c % 2 == 1) {
            purse.debit(c);
            assertEquals(0, purse.balance());
        } else {
            assertTrue(purse.balance() % 2 == 1);
        }
    }

    @Test
    public void testBadChallengeOverflows() throws Exception { //~ unproved
        int c = purse.challenge();
        assertTrue(c * 0x20000000 >= 0);
    }

    @Test
    public void testOkUnpersonalisedChallengeChangesNothing() throws Exception {
        Purse blank = new Purse();
        try {
            blank.challenge();
        } catch (IllegalStateException allowed) {
            assertEquals(0, blank.lastChallenge());
        }
        assertFalse(blank.isPersonalised());
    }

    @Test
    public void testWeakFirstChallengeIsSeven() throws Exception { //~ unproved
        assertEquals(7, purse.challenge());
    }

    @Test
    public void testWeakChallengesDiffer() throws Exception { //~ unproved
        int first = purse.challenge();
        assertTrue(first != purse.challenge());
    }

    @Test
    public void testWeakChallengeKeepsAuthentication() throws Exception { //~ unproved
        assertTrue(purse.checkPin(42));
        purse.challenge();
        assertTrue(purse.isAuthenticated());
    }

    @Test(expected = IllegalStateException.class)
    public void testWeakUnpersonalisedChallengeThrows() throws Exception { //~ unproved
        new Purse().challenge();
    }
}
