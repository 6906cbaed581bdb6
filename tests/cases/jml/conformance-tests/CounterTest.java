import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class CounterTest {
    private final Counter counter = new Counter();

    @Test
    public void modelField() {
        counter.tick();
        counter.tick();
        assertEquals(2, counter.count());
    }

    @Test
    public void modelFieldWrong() { //~ contradicted
        counter.tick();
        assertEquals(2, counter.count());
    }

    @Test
    public void outsideTheGroup() {
        counter.scramble();
        assertEquals(0, counter.label);
    }

    @Test
    public void insideTheGroup() { //~ unproved
        counter.scramble();
        assertEquals(1, counter.step());
    }

    @Test
    public void notModified() {
        counter.jump();
        assertEquals(1, counter.step());
    }

    @Test
    public void modified() { //~ unproved
        counter.jump();
        assertEquals(0, counter.count());
    }

    @Test
    public void represents() {
        assertTrue(counter.isZero());
        counter.tick();
        assertFalse(counter.isZero());
    }

    @Test
    public void representsFollowsTheState() { //~ unproved
        counter.jump();
        assertTrue(counter.isZero());
    }

    @Test
    public void invariant() {
        counter.scramble();
        assertTrue(counter.count() >= 0);
    }

    @Test
    public void helperDoesNotRestoreIt() { //~ unproved
        counter.wreck();
        assertTrue(counter.count() >= 0);
    }

    @Test
    public void initially() {
        assertEquals(0, counter.resets());
    }

    @Test
    public void initiallyDoesNotLast() { //~ unproved
        counter.scramble();
        assertEquals(0, counter.resets());
    }

    @Test
    public void constraint() {
        counter.scramble();
        int before = counter.resets();
        counter.scramble();
        assertTrue(counter.resets() >= before);
    }

    @Test
    public void constraintIsNotStrict() { //~ unproved
        counter.scramble();
        assertTrue(counter.resets() > 0);
    }

    @Test
    public void axiom() {
        assertTrue(Counter.limit() > 10);
    }

    @Test
    public void axiomIsLoose() { //~ unproved
        assertTrue(Counter.limit() > 11);
    }

    @Test
    public void modelMethod() {
        counter.tick();
        assertEquals(2, counter.twice());
    }

    @Test
    public void modelMethodWrong() { //~ contradicted
        counter.tick();
        assertEquals(1, counter.twice());
    }

    @Test
    public void notMapped() {
        Holder holder = new Holder();
        holder.spare[0] = 5;
        holder.stir();
        assertEquals(5, holder.spare[0]);
    }

    @Test
    public void mapped() { //~ unproved
        Holder holder = new Holder();
        holder.slots[0] = 5;
        holder.stir();
        assertEquals(5, holder.slots[0]);
    }

    @Test
    public void inheritedCases() {
        int n = new Quad().corners();
        assertTrue(n == 3 || n == 4);
    }

    @Test
    public void inheritedCasesAreLoose() { //~ unproved
        assertEquals(4, new Quad().corners());
    }

    @Test
    public void inlineContract() {
        assertTrue(new Inline(3).atLeast() >= 3);
    }

    @Test
    public void inlineBodyIsNotRead() { //~ unproved
        assertEquals(3, new Inline(3).atLeast());
    }
}
