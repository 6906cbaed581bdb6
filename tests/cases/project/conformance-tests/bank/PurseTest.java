package bank;

import junit.framework.TestCase;

public class PurseTest extends TestCase {
    private Purse purse;

    protected void setUp() throws Exception {
        purse = new Purse();
        purse.personalise(1234, 500);
        purse.credit(100);
    }

    private void pay(int amount) throws PurseException {
        assertTrue("pin", purse.checkPin(1234));
        purse.debit(amount);
    }

    public void testOkFreshPurse() throws Exception {
        Purse blank = new Purse();
        assertEquals(0, blank.limit());
        assertEquals(0, blank.lastChallenge());
        assertFalse(blank.isPersonalised());
        assertEquals(100, purse.balance());
    }

    public void testBadFreshPurse() throws Exception { //~ contradicted
        Purse blank = new Purse();
        assertEquals(Purse.MAX_LIMIT, blank.limit());
        assertEquals(0, blank.lastChallenge());
        assertFalse(blank.isPersonalised());
        assertEquals(100, purse.balance());
    }

    public void testOkCreditUpToLimit() throws Exception {
        purse.credit(400);
        assertTrue(purse.balance() >= 500);
    }

    public void testBadCreditUpToLimit() throws Exception { //~ contradicted
        purse.credit(401);
        assertTrue(purse.balance() >= 500);
    }

    public void testOkHugeCreditIsRefused() throws Exception {
        try {
            purse.credit(Integer.MAX_VALUE);
            fail("refusal expected");
        } catch (PurseException e) {
            assertEquals(Integer.MAX_VALUE - 400, e.excess());
        }
        assertEquals(100, purse.balance());
    }

    public void testBadHugeCreditIsRefused() throws Exception { //~ contradicted
        try {
            purse.credit(Integer.MAX_VALUE);
            fail("refusal expected");
        } catch (PurseException e) {
            assertEquals(Integer.MAX_VALUE - 500, e.excess());
        }
        assertEquals(100, purse.balance());
    }

    public void testOkRefusedDebitUsesUpPin() throws Exception {
        try {
            pay(101);
            fail();
        } catch (PurseException e) {
            assertEquals(1, e.excess());
        } finally {
            assertFalse(purse.isAuthenticated());
        }
    }

    public void testBadRefusedDebitUsesUpPin() throws Exception { //~ contradicted
        try {
            pay(101);
            fail();
        } catch (PurseException e) {
            assertEquals(1, e.excess());
        } finally {
            assertTrue(purse.isAuthenticated());
        }
    }

    public void testOkThreeWrongPinsBlock() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertFalse(purse.checkPin(i));
        }
        assertEquals(0, purse.triesLeft());
    }

    public void testBadThreeWrongPinsBlock() throws Exception { //~ contradicted
        for (int i = 0; i < 4; i++) {
            assertFalse(purse.checkPin(i));
        }
        assertEquals(0, purse.triesLeft());
    }

    public void testOkMoveToAlias() throws Exception {
        Purse other = new Purse();
        other.personalise(1, 50);
        Purse receiver = other;
        assertTrue(purse.moveTo(receiver, 30));
        assertEquals(70, purse.balance());
    }

    public void testBadMoveToAlias() throws Exception { //~ contradicted
        Purse other = new Purse();
        other.personalise(1, 50);
        Purse receiver = purse;
        assertTrue(purse.moveTo(receiver, 30));
        assertEquals(70, purse.balance());
    }

    public void testBadAssertionFailureIsNotAnException() throws Exception { //~ contradicted
        try {
            purse.personalise(1, 1);
        } catch (IllegalStateException expected) {
            try {
                assertEquals(1, purse.limit());
            } catch (Exception ignored) {
                return;
            }
        }
    }
}
