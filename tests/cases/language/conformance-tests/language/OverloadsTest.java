package language;

import static org.junit.Assert.assertEquals;

import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.Test;

/** The three phases of overload resolution, and variable arity. */
public class OverloadsTest {
    static class Box<T> {}

    static <T> Box<T> boxOf(T value) { return new Box<>(); }

    static int wide(long x) { return 1; }
    static int wide(Integer x) { return 2; }
    static int wide(float x) { return 3; }

    static int loose(Object x) { return 1; }
    static int loose(int... x) { return 2; }

    static int narrow(Object x) { return 1; }
    static int narrow(String x) { return 2; }
    static int narrow(int x) { return 3; }
    static int narrow(char x) { return 4; }

    static int count(Object... all) { return all == null ? -1 : all.length; }

    static <T> int linked(Box<T> box, T value) { return 1; }
    static int linked(Object box, Object value) { return 2; }

    static <T extends Number & Runnable> int bounded(T x) { return 1; }
    static int bounded(Object x) { return 2; }

    static int typed(Box<String> box) { return 1; }
    static int typed(Object box) { return 2; }

    static int run(Runnable r) { return 1; }
    static int run(Supplier<Integer> s) { return 2; }

    static int supply(IntSupplier s) { return 1; }
    static int supply(Supplier<Integer> s) { return 2; }

    @Test
    public void wideningBeforeBoxing() {
        assertEquals(1, wide(1));
    }

    @Test
    public void wideningBeforeBoxingTwin() { //~ contradicted
        assertEquals(2, wide(1));
    }

    @Test
    public void unboxingThenWidening() {
        Short s = 1;
        assertEquals(1, wide(s));
    }

    @Test
    public void unboxingThenWideningTwin() { //~ contradicted
        Short s = 1;
        assertEquals(3, wide(s));
    }

    @Test
    public void boxingBeforeVariableArity() {
        assertEquals(1, loose(1));
    }

    @Test
    public void boxingBeforeVariableArityTwin() { //~ contradicted
        assertEquals(2, loose(1));
    }

    @Test
    public void variableArityLast() {
        assertEquals(2, loose());
    }

    @Test
    public void variableArityLastTwin() { //~ contradicted
        assertEquals(1, loose());
    }

    @Test
    public void nullPicksTheMostSpecific() {
        assertEquals(2, narrow(null));
    }

    @Test
    public void nullPicksTheMostSpecificTwin() { //~ contradicted
        assertEquals(1, narrow(null));
    }

    @Test
    public void staticTypeDecides() {
        Object o = "a";
        assertEquals(1, narrow(o));
    }

    @Test
    public void staticTypeDecidesTwin() { //~ contradicted
        Object o = "a";
        assertEquals(2, narrow(o));
    }

    @Test
    public void subtypingBeforeUnboxing() {
        Integer i = 1;
        assertEquals(1, narrow(i));
    }

    @Test
    public void subtypingBeforeUnboxingTwin() { //~ contradicted
        Integer i = 1;
        assertEquals(3, narrow(i));
    }

    @Test
    public void byteDoesNotWidenToChar() {
        assertEquals(3, narrow((byte) 1));
    }

    @Test
    public void byteDoesNotWidenToCharTwin() { //~ contradicted
        assertEquals(4, narrow((byte) 1));
    }

    @Test
    public void conditionalOfCharAndConstant() {
        boolean b = true;
        assertEquals(4, narrow(b ? 'a' : 0));
    }

    @Test
    public void conditionalOfCharAndConstantTwin() { //~ contradicted
        boolean b = true;
        assertEquals(3, narrow(b ? 'a' : 0));
    }

    @Test
    public void switchArgumentIsCheckedByArm() {
        int k = 0;
        assertEquals(3, narrow(switch (k) { case 0 -> 'a'; default -> 0; }));
    }

    @Test
    public void switchArgumentIsCheckedByArmTwin() { //~ contradicted
        int k = 0;
        assertEquals(4, narrow(switch (k) { case 0 -> 'a'; default -> 0; }));
    }

    @Test
    public void arrayIsPassedWhole() {
        assertEquals(2, count((Object[]) new String[2]));
    }

    @Test
    public void arrayIsPassedWholeTwin() { //~ contradicted
        assertEquals(1, count((Object[]) new String[2]));
    }

    @Test
    public void primitiveArrayIsWrapped() {
        assertEquals(1, count(new int[2]));
    }

    @Test
    public void primitiveArrayIsWrappedTwin() { //~ contradicted
        assertEquals(2, count(new int[2]));
    }

    @Test
    public void nullIsPassedWhole() {
        assertEquals(-1, count(null));
    }

    @Test
    public void nullIsPassedWholeTwin() { //~ contradicted
        assertEquals(1, count(null));
    }

    @Test
    public void conflictingInferenceRulesOut() {
        assertEquals(2, linked(new Box<String>(), Integer.valueOf(1)));
    }

    @Test
    public void conflictingInferenceRulesOutTwin() { //~ contradicted
        assertEquals(1, linked(new Box<String>(), Integer.valueOf(1)));
    }

    @Test
    public void secondBoundRulesOut() {
        Integer i = 1;
        assertEquals(2, bounded(i));
    }

    @Test
    public void secondBoundRulesOutTwin() { //~ contradicted
        Integer i = 1;
        assertEquals(1, bounded(i));
    }

    @Test
    public void typeArgumentRulesOut() {
        assertEquals(2, typed(new Box<Integer>()));
    }

    @Test
    public void typeArgumentRulesOutTwin() { //~ contradicted
        assertEquals(1, typed(new Box<Integer>()));
    }

    @Test
    public void inferredTypeArgumentRulesOut() {
        assertEquals(2, typed(boxOf(1)));
    }

    @Test
    public void inferredTypeArgumentRulesOutTwin() { //~ contradicted
        assertEquals(1, typed(boxOf(1)));
    }

    @Test
    public void conditionalTypeArgumentRulesOut() {
        Box<Integer> b = null;
        assertEquals(2, typed(b == null ? b : b));
    }

    @Test
    public void conditionalTypeArgumentRulesOutTwin() { //~ contradicted
        Box<Integer> b = null;
        assertEquals(1, typed(b == null ? b : b));
    }

    @Test
    public void lambdaWithAValue() {
        assertEquals(2, run(() -> count()));
    }

    @Test
    public void lambdaWithAValueTwin() { //~ contradicted
        assertEquals(1, run(() -> count()));
    }

    @Test
    public void lambdaWithPrimitiveResult() {
        assertEquals(1, supply(() -> 1));
    }

    @Test
    public void lambdaWithPrimitiveResultTwin() { //~ contradicted
        assertEquals(2, supply(() -> 1));
    }
}
