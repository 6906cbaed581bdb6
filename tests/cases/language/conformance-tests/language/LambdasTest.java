package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.function.*;
import org.junit.Test;

/** Lambdas and method references. */
public class LambdasTest {
    int field = 1;

    int plus(int n) { return field + n; }

    static int sum(int... all) { int n = 0; for (int it : all) n += it; return n; }

    static Runnable idle() { return () -> {}; }

    @Test
    public void capturesLocalsAndThis() {
        int n = 2;
        IntSupplier s = () -> this.field + n;
        field = 5;
        assertEquals(7, s.getAsInt());
    }

    @Test
    public void capturesLocalsAndThisTwin() { //~ contradicted
        int n = 2;
        IntSupplier s = () -> this.field + n;
        field = 5;
        assertEquals(3, s.getAsInt());
    }

    @Test
    public void curried() {
        Function<Integer, Function<Integer, Integer>> f = a -> b -> a - b;
        assertEquals(1, (int) f.apply(3).apply(2));
    }

    @Test
    public void curriedTwin() { //~ contradicted
        Function<Integer, Function<Integer, Integer>> f = a -> b -> a - b;
        assertEquals(-1, (int) f.apply(3).apply(2));
    }

    @Test
    public void boundReceiverIsEvaluatedOnce() {
        LambdasTest it = this;
        IntUnaryOperator f = it::plus;
        it = null;
        assertEquals(3, f.applyAsInt(2));
    }

    @Test
    public void boundReceiverIsEvaluatedOnceTwin() { //~ contradicted
        LambdasTest it = this;
        IntUnaryOperator f = it::plus;
        it = null;
        assertEquals(2, f.applyAsInt(2));
    }

    @Test(expected = NullPointerException.class)
    public void boundReceiverIsCheckedAtOnce() {
        LambdasTest it = null;
        IntUnaryOperator f = it::plus;
    }

    @Test
    public void boundReceiverIsCheckedAtOnceTwin() { //~ contradicted
        LambdasTest it = null;
        IntUnaryOperator f = it::plus;
    }

    @Test
    public void unboundReceiver() {
        BiFunction<LambdasTest, Integer, Integer> f = LambdasTest::plus;
        assertEquals(3, (int) f.apply(this, 2));
    }

    @Test
    public void unboundReceiverTwin() { //~ contradicted
        BiFunction<LambdasTest, Integer, Integer> f = LambdasTest::plus;
        assertEquals(2, (int) f.apply(this, 2));
    }

    @Test
    public void variadicReference() {
        IntBinaryOperator f = LambdasTest::sum;
        assertEquals(3, f.applyAsInt(1, 2));
    }

    @Test
    public void variadicReferenceTwin() { //~ contradicted
        IntBinaryOperator f = LambdasTest::sum;
        assertEquals(2, f.applyAsInt(1, 2));
    }

    @Test
    public void constructorReference() {
        Supplier<LambdasTest> s = LambdasTest::new;
        assertTrue(s.get() != s.get());
    }

    @Test
    public void constructorReferenceTwin() { //~ contradicted
        Supplier<LambdasTest> s = LambdasTest::new;
        assertTrue(s.get() == s.get());
    }

    @Test
    public void arrayConstructorReference() {
        IntFunction<int[]> f = int[]::new;
        assertEquals(3, f.apply(3).length);
    }

    @Test
    public void arrayConstructorReferenceTwin() { //~ contradicted
        IntFunction<int[]> f = int[]::new;
        assertEquals(0, f.apply(3).length);
    }

    @Test
    public void superReference() {
        class Sub extends LambdasTest {
            int plus(int n) { return 0; }
            IntUnaryOperator up() { return super::plus; }
        }
        assertEquals(2, new Sub().up().applyAsInt(1));
    }

    @Test
    public void superReferenceTwin() { //~ contradicted
        class Sub extends LambdasTest {
            int plus(int n) { return 0; }
            IntUnaryOperator up() { return super::plus; }
        }
        assertEquals(0, new Sub().up().applyAsInt(1));
    }

    @Test(expected = ClassCastException.class)
    public void rawCallChecksParameters() {
        Consumer<String> c = s -> {};
        ((Consumer) c).accept(1);
    }

    @Test
    public void rawCallChecksParametersTwin() { //~ contradicted
        Consumer<String> c = s -> {};
        ((Consumer) c).accept(1);
    }

    @Test
    public void defaultMethodOnLambda() {
        interface Twice { int once(); default int twice() { return 2 * once(); } }
        Twice t = () -> 4;
        assertEquals(8, t.twice());
    }

    @Test
    public void defaultMethodOnLambdaTwin() { //~ contradicted
        interface Twice { int once(); default int twice() { return 2 * once(); } }
        Twice t = () -> 4;
        assertEquals(4, t.twice());
    }

    @Test
    public void markerInterface() {
        Object o = (Runnable & Cloneable) () -> {};
        assertTrue(o instanceof Cloneable);
    }

    @Test
    public void markerInterfaceTwin() { //~ contradicted
        Object o = (Runnable ) () -> {};
        assertTrue(o instanceof Cloneable);
    }

    @Test
    public void oneLambdaMayBeOneObject() { //~ unproved
        assertTrue(idle() != idle());
    }

    @Test
    public void oneLambdaMayEqualItself() { //~ unproved
        assertTrue(!idle().equals(idle()));
    }
}
