package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.Iterator;
import org.junit.Test;

/** Control flow. */
public class StatementsTest {
    int log;
    String text = "field";

    class Resource implements AutoCloseable {
        final int id;
        Resource(int id) { this.id = id; }
        public void close() { log = log * 10 + id; if (id == 9) throw new IllegalStateException(); }
    }

    int overridden() { try { throw new IllegalStateException(); } finally { return 2; } }

    int kept() { int n = 1; try { return n; } finally { n = 2; } }

    @Test
    public void fallThrough() {
        switch (log + 5) { case 1: log += 1; default: log += 2; case 2: log += 4; break; case 3: log += 8; }
        assertEquals(6, log);
    }

    @Test
    public void fallThroughTwin() { //~ contradicted
        switch (log + 5) { case 1: log += 1; default: log += 2; case 2: log += 4; break; case 3: log += 8; }
        assertEquals(2, log);
    }

    @Test
    public void switchRules() {
        switch ('b') { case 'a', 'b' -> log += 1; default -> log += 2; }
        assertEquals(1, log);
    }

    @Test
    public void switchRulesTwin() { //~ contradicted
        switch ('b') { case 'a', 'b' -> log += 1; default -> log += 2; }
        assertEquals(3, log);
    }

    @Test
    public void switchOnCollidingStrings() {
        String s = "B";
        assertEquals(2, switch (s + s) { case "Aa" -> 1; case "BB" -> 2; default -> 3; });
    }

    @Test
    public void switchOnCollidingStringsTwin() { //~ contradicted
        String s = "B";
        assertEquals(1, switch (s + s) { case "Aa" -> 1; case "BB" -> 2; default -> 3; });
    }

    @Test(expected = NullPointerException.class)
    public void switchOnNullString() {
        String s = null;
        switch (s) { default: }
    }

    @Test
    public void switchOnNullStringTwin() { //~ contradicted
        String s = null;
        switch (s) { default: }
    }

    @Test(expected = NullPointerException.class)
    public void switchOnNullBox() {
        Integer i = null;
        switch (i) { default: }
    }

    @Test
    public void switchOnNullBoxTwin() { //~ contradicted
        Integer i = null;
        switch (i) { default: }
    }

    @Test
    public void yieldThroughFinally() {
        int n = switch (log) { default: try { yield 1; } finally { log = 2; } };
        assertEquals(3, n + log);
    }

    @Test
    public void yieldThroughFinallyTwin() { //~ contradicted
        int n = switch (log) { default: try { yield 1; } finally { log = 2; } };
        assertEquals(1, n + log);
    }

    @Test
    public void labelledJumps() {
        outer: for (int i = 0; ; i++) {
            for (int j = 0; ; j++) { if (i == 3) break outer; if (j > i) continue outer; log++; }
        }
        assertEquals(6, log);
    }

    @Test
    public void labelledJumpsTwin() { //~ contradicted
        outer: for (int i = 0; ; i++) {
            for (int j = 0; ; j++) { if (i == 3) break outer; if (j > i) continue outer; log++; }
        }
        assertEquals(3, log);
    }

    @Test
    public void labelledBlock() {
        block: { if (log == 0) break block; log = 1; }
        assertEquals(0, log);
    }

    @Test
    public void labelledBlockTwin() { //~ contradicted
        block: { if (log == 0) break block; log = 1; }
        assertEquals(1, log);
    }

    @Test
    public void continueInDoLoopTests() {
        do { log++; continue; } while (log < 0);
        assertEquals(1, log);
    }

    @Test
    public void continueInDoLoopTestsTwin() { //~ contradicted
        do { log++; continue; } while (log < 0);
        assertEquals(0, log);
    }

    @Test
    public void danglingElse() {
        if (log == 0) if (log == 1) log = 2; else log = 3;
        assertEquals(3, log);
    }

    @Test
    public void danglingElseTwin() { //~ contradicted
        if (log == 0) if (log == 1) log = 2; else log = 3;
        assertEquals(0, log);
    }

    @Test
    public void forEachOverIterable() {
        Iterable<Integer> two = () -> new Iterator<>() {
            int n;
            public boolean hasNext() { return n < 2; }
            public Integer next() { return ++n; }
        };
        for (long n : two) log += n;
        assertEquals(3, log);
    }

    @Test
    public void forEachOverIterableTwin() { //~ contradicted
        Iterable<Integer> two = () -> new Iterator<>() {
            int n;
            public boolean hasNext() { return n < 2; }
            public Integer next() { return ++n; }
        };
        for (long n : two) log += n;
        assertEquals(1, log);
    }

    @Test
    public void finallyOverridesThrow() {
        assertEquals(2, overridden());
    }

    @Test
    public void finallyOverridesThrowTwin() { //~ contradicted
        assertEquals(1, overridden());
    }

    @Test
    public void finallyKeepsReturnedValue() {
        assertEquals(1, kept());
    }

    @Test
    public void finallyKeepsReturnedValueTwin() { //~ contradicted
        assertEquals(2, kept());
    }

    @Test
    public void firstMatchingCatch() {
        try {
            throw new IllegalStateException();
        } catch (IllegalArgumentException | IllegalStateException e) {
            log = 1;
        } catch (RuntimeException e) {
            log = 2;
        }
        assertEquals(1, log);
    }

    @Test
    public void firstMatchingCatchTwin() { //~ contradicted
        try {
            throw new IllegalStateException();
        } catch (IllegalArgumentException | IllegalStateException e) {
            log = 1;
        } catch (RuntimeException e) {
            log = 2;
        }
        assertEquals(2, log);
    }

    @Test(expected = NullPointerException.class)
    public void throwNull() {
        throw null;
    }

    @Test
    public void throwNullTwin() { //~ contradicted
        throw null;
    }

    @Test
    public void resourcesCloseInReverse() {
        Resource a = new Resource(1);
        try (a; Resource b = null; var c = new Resource(2)) { log = 3; }
        assertEquals(321, log);
    }

    @Test
    public void resourcesCloseInReverseTwin() { //~ contradicted
        Resource a = new Resource(1);
        try (a; Resource b = null; var c = new Resource(2)) { log = 3; }
        assertEquals(312, log);
    }

    @Test
    public void closeFailureIsSuppressed() {
        try (Resource r = new Resource(9)) {
            throw new IllegalArgumentException();
        } catch (IllegalArgumentException e) {}
    }

    @Test
    public void closeFailureIsSuppressedTwin() { //~ contradicted
        try (Resource r = new Resource(9)) {
            throw new IllegalArgumentException();
        } catch (IllegalStateException e) {}
    }

    @Test
    public void selfSuppression() throws Exception { //~ contradicted|unproved
        IllegalStateException e = new IllegalStateException();
        try (AutoCloseable r = () -> { throw e; }) { throw e; } catch (IllegalStateException caught) {}
    }

    @Test(expected = NullPointerException.class)
    public void lockOnNull() {
        Object o = null;
        synchronized (o) {}
    }

    @Test
    public void lockOnNullTwin() { //~ contradicted
        Object o = null;
        synchronized (o) {}
    }

    @Test
    public void assertStatement() {
        assert log == 0 : "log";
    }

    @Test
    public void assertStatementTwin() { //~ contradicted
        assert log == 1 : "log";
    }

    @Test
    public void patternInCondition() {
        Object o = 3;
        assertTrue(o instanceof Integer i && i == 3);
    }

    @Test
    public void patternInConditionTwin() { //~ contradicted
        Object o = 3;
        assertTrue(o instanceof Integer i && i == 4);
    }

    @Test
    public void patternAfterReturn() {
        Object o = "bound";
        if (!(o instanceof String text)) return;
        assertEquals("bound", text);
    }

    @Test
    public void patternAfterReturnTwin() { //~ contradicted
        Object o = "bound";
        if (!(o instanceof String text)) return;
        assertEquals("field", text);
    }

    @Test
    public void patternAfterSwitchThatReturns() {
        Object o = "bound";
        if (!(o instanceof String text)) { switch (log) { default: return; } }
        assertEquals("bound", text);
    }

    @Test
    public void patternAfterSwitchThatReturnsTwin() { //~ contradicted
        Object o = "bound";
        if (!(o instanceof String text)) { switch (log) { default: return; } }
        assertEquals("field", text);
    }

    @Test
    public void patternAfterConstantLoop() {
        Object o = "bound";
        if (!(o instanceof String text)) { while (1 < 2) {} }
        assertEquals("bound", text);
    }

    @Test
    public void patternAfterConstantLoopTwin() { //~ contradicted
        Object o = "bound";
        if (!(o instanceof String text)) { while (1 < 2) {} }
        assertEquals("field", text);
    }

    @Test
    public void patternAfterLabelledReturn() {
        Object o = "bound";
        if (!(o instanceof String text)) { end: return; }
        assertEquals("bound", text);
    }

    @Test
    public void patternAfterLabelledReturnTwin() { //~ contradicted
        Object o = "bound";
        if (!(o instanceof String text)) { end: return; }
        assertEquals("field", text);
    }

    @Test
    public void patternAfterLoopWithInnerBreak() {
        Object o = 1;
        while (!(o instanceof String text)) { for (;;) break; o = "bound"; }
        assertEquals("bound", text);
    }

    @Test
    public void patternAfterLoopWithInnerBreakTwin() { //~ contradicted
        Object o = 1;
        while (!(o instanceof String text)) { for (;;) break; o = "bound"; }
        assertEquals("field", text);
    }
}
