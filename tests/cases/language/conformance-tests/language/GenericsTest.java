package language;

import static org.junit.Assert.assertEquals;

import java.util.function.Supplier;
import org.junit.Test;

/** Generic and raw types, the casts that erasure adds, and bridge methods. */
public class GenericsTest {
    static class Box<T> { T value; T get() { return value; } void set(T value) { this.value = value; } }

    static <T> Box<T> polluted(Object value) { Box raw = new Box(); raw.set(value); return raw; }

    static <T> T same(T value) { return value; }

    static <T> T[] all(T... values) { return values; }

    static void take(Object value) {}

    @Test
    public void diamond() {
        Box<Integer> b = new Box<>();
        b.set(2);
        assertEquals(3, b.get() + 1);
    }

    @Test
    public void diamondTwin() { //~ contradicted
        Box<Integer> b = new Box<>();
        b.set(2);
        assertEquals(2, b.get() + 1);
    }

    @Test(expected = ClassCastException.class)
    public void castOnAssignment() {
        Box<String> b = polluted(1);
        String s = b.get();
    }

    @Test
    public void castOnAssignmentTwin() { //~ contradicted
        Box<String> b = polluted(1);
        String s = b.get();
    }

    @Test
    public void noCastForObject() {
        Box<String> b = polluted(1);
        Object s = b.value;
    }

    @Test
    public void noCastForObjectTwin() { //~ contradicted
        Box<String> b = polluted(1);
        String s = b.value;
    }

    @Test(expected = ClassCastException.class)
    public void castOnReceiver() {
        Box<String> b = polluted(1);
        b.get().equals(null);
    }

    @Test
    public void castOnReceiverTwin() { //~ contradicted
        Box<String> b = polluted(1);
        b.get().equals(null);
    }

    @Test(expected = ClassCastException.class)
    public void castOnVar() {
        Box<String> b = polluted(1);
        var s = b.get();
    }

    @Test
    public void castOnVarTwin() { //~ contradicted
        Box<String> b = polluted(1);
        var s = b.get();
    }

    @Test(expected = ClassCastException.class)
    public void castOnConcatenation() {
        Box<String> b = polluted(1);
        String s = "a" + b.get();
    }

    @Test
    public void castOnConcatenationTwin() { //~ contradicted
        Box<String> b = polluted(1);
        String s = "a" + b.get();
    }

    @Test(expected = ClassCastException.class)
    public void castOnUnboxing() {
        Box<Integer> b = polluted(1L);
        long n = b.get();
    }

    @Test
    public void castOnUnboxingTwin() { //~ contradicted
        Box<Integer> b = polluted(1L);
        long n = b.get();
    }

    @Test(expected = ClassCastException.class)
    public void castOnGenericArgument() {
        Box<String> b = polluted(1);
        same(b.get());
    }

    @Test
    public void castOnGenericArgumentTwin() { //~ contradicted
        Box<String> b = polluted(1);
        same(b.get());
    }

    @Test(expected = ClassCastException.class)
    public void castOnLock() {
        Box<String> b = polluted(1);
        synchronized (b.get()) {}
    }

    @Test
    public void castOnLockTwin() { //~ contradicted
        Box<String> b = polluted(1);
        synchronized (b.get()) {}
    }

    @Test
    public void castOnThrow() {
        Box<IllegalStateException> b = polluted(new IllegalArgumentException());
        try { throw b.get(); } catch (ClassCastException e) {}
    }

    @Test
    public void castOnThrowTwin() { //~ contradicted
        Box<IllegalStateException> b = polluted(new IllegalArgumentException());
        try { throw b.get(); } catch (IllegalArgumentException e) {}
    }

    @Test(expected = ClassCastException.class)
    public void castOnStaticReceiver() {
        Box<GenericsTest> b = polluted(1);
        b.get().take(null);
    }

    @Test
    public void castOnStaticReceiverTwin() { //~ contradicted
        Box<GenericsTest> b = polluted(1);
        b.get().take(null);
    }

    @Test(expected = ClassCastException.class)
    public void castOnArrayLength() {
        Box<String[]> b = polluted(new Object[0]);
        int n = b.get().length;
    }

    @Test
    public void castOnArrayLengthTwin() { //~ contradicted
        Box<String[]> b = polluted(new Object[0]);
        int n = b.get().length;
    }

    @Test
    public void noCastInConditionalArgument() {
        Box<String> b = polluted(1);
        take(b != null ? b.get() : null);
    }

    @Test
    public void noCastInConditionalArgumentTwin() { //~ contradicted
        Box<String> b = polluted(1);
        same(b != null ? b.get() : null);
    }

    @Test(expected = ClassCastException.class)
    public void castInStandaloneConditional() {
        Box<String> b = polluted(1);
        var s = b != null ? b.get() : null;
    }

    @Test
    public void castInStandaloneConditionalTwin() { //~ contradicted
        Box<String> b = polluted(1);
        var s = b != null ? b.get() : null;
    }

    @Test(expected = ClassCastException.class)
    public void castInLambdaResult() {
        Box<String> b = polluted(1);
        Supplier<String> s = () -> b.get();
        s.get();
    }

    @Test
    public void castInLambdaResultTwin() { //~ contradicted
        Box<String> b = polluted(1);
        Supplier<String> s = () -> b.get();
        s.get();
    }

    @Test
    public void noCastInMethodReferenceResult() {
        Box<String> b = polluted(1);
        Supplier<String> s = b::get;
        Object o = s.get();
    }

    @Test
    public void noCastInMethodReferenceResultTwin() { //~ contradicted
        Box<String> b = polluted(1);
        Supplier<String> s = b::get;
        String o = s.get();
    }

    @Test(expected = ClassCastException.class)
    public void bridgeCastsItsArgument() {
        Box raw = new Box<String>() { void set(String s) {} };
        raw.set(1);
    }

    @Test
    public void bridgeCastsItsArgumentTwin() { //~ contradicted
        Box raw = new Box<String>() { void set(String s) {} };
        raw.set(1);
    }

    @Test
    public void covariantResult() {
        Box<String> b = new Box<>() { String get() { return "sub"; } };
        assertEquals("sub", b.get());
    }

    @Test
    public void covariantResultTwin() { //~ contradicted
        Box<String> b = new Box<>() { String get() { return "sub"; } };
        assertEquals(null, b.get());
    }

    @Test
    public void inheritedMethodGetsABridge() {
        interface Sink<T> { int put(T it); }
        class Up { public int put(String s) { return 1; } }
        class Down extends Up implements Sink<String> {}
        Sink raw = new Down();
        raw.put("a");
    }

    @Test
    public void inheritedMethodGetsABridgeTwin() { //~ contradicted
        interface Sink<T> { int put(T it); }
        class Up { public int put(String s) { return 1; } }
        class Down extends Up implements Sink<String> {}
        Sink raw = new Down();
        raw.put(1);
    }

    @Test(expected = ArrayStoreException.class)
    public void variadicArrayHasTheInferredClass() {
        Object[] a = all("a", "b");
        a[0] = 1;
    }

    @Test
    public void variadicArrayHasTheInferredClassTwin() { //~ contradicted
        Object[] a = all("a", "b");
        a[0] = 1;
    }

    @Test(expected = ArrayStoreException.class)
    public void variadicArrayOfCommonSuperclass() {
        Object[] a = all(1, 2.0);
        a[0] = "a";
    }

    @Test
    public void variadicArrayOfCommonSuperclassTwin() { //~ contradicted
        Object[] a = all(1, 2.0);
        a[0] = "a";
    }

    @Test(expected = ArrayStoreException.class)
    public void variadicArrayOfNestedCall() {
        Object[] a = all(same("a"));
        a[0] = 1;
    }

    @Test
    public void variadicArrayOfNestedCallTwin() { //~ contradicted
        Object[] a = all(same("a"));
        a[0] = 1;
    }

    @Test(expected = ArrayStoreException.class)
    public void variadicArrayFromOuterCall() {
        String[] s = same(all());
        Object[] a = all(s, s);
        a[0] = 1;
    }

    @Test
    public void variadicArrayFromOuterCallTwin() { //~ contradicted
        String[] s = same(all());
        Object[] a = all(s, s);
        a[0] = 1;
    }

    @Test(expected = ArrayStoreException.class)
    public void variadicArrayOfCommonInterface() {
        interface Mark {}
        class P implements Mark {}
        class Q implements Mark {}
        Object[] a = all(new P(), new Q());
        a[0] = "a";
    }

    @Test
    public void variadicArrayOfCommonInterfaceTwin() { //~ contradicted
        interface Mark {}
        class P implements Mark {}
        class Q implements Mark {}
        Object[] a = all(new P(), new Q());
        a[0] = "a";
    }

    @Test(expected = ArrayStoreException.class)
    public void variadicArrayOfUnrelatedBoxes() {
        Object[] a = all(1, "a");
        a[0] = new Object();
    }

    @Test
    public void variadicArrayOfUnrelatedBoxesTwin() { //~ contradicted
        Object[] a = all(1, "a");
        a[0] = new Object();
    }

    @Test(expected = ClassCastException.class)
    public void intersectionCast() {
        Object o = "a";
        Object p = (CharSequence & Runnable) o;
    }

    @Test
    public void intersectionCastTwin() { //~ contradicted
        Object o = "a";
        Object p = (CharSequence & Runnable) o;
    }

    @Test(expected = ClassCastException.class)
    public void explicitTypeArgumentIsCast() {
        class Any { static <T> T of(Object o) { return (T) o; } }
        take(Any.<String>of(1).length());
    }

    @Test
    public void explicitTypeArgumentIsCastTwin() { //~ contradicted
        class Any { static <T> T of(Object o) { return (T) o; } }
        take(Any.<String>of(1).length());
    }

    @Test(expected = ClassCastException.class)
    public void genericResultPicksArrayOverload() {
        class Any {
            static <T> T of(Object o) { return (T) o; }
            static void f(Object o) {}
            static void f(char[] c) {}
        }
        Any.f(Any.of(1));
    }

    @Test
    public void genericResultPicksArrayOverloadTwin() { //~ contradicted
        class Any {
            static <T> T of(Object o) { return (T) o; }
            static void f(Object o) {}
            static void f(char[] c) {}
        }
        Any.f(Any.of(1));
    }

    @Test(expected = ClassCastException.class)
    public void genericResultIsSpreadAsArray() {
        class Any { static <T> T of(Object o) { return (T) o; } static void f(Object... all) {} }
        Any.f(Any.of(1));
    }

    @Test
    public void genericResultIsSpreadAsArrayTwin() { //~ contradicted
        class Any { static <T> T of(Object o) { return (T) o; } static void f(Object... all) {} }
        Any.f(Any.of(1));
    }

    @Test(expected = ClassCastException.class)
    public void bridgeCastsItsResult() {
        interface Text { String get(); }
        class Sub extends Box<String> implements Text { public String get() { return super.get(); } }
        Box raw = new Sub();
        raw.set(1);
        raw.get();
    }

    @Test
    public void bridgeCastsItsResultTwin() { //~ contradicted
        interface Text { String get(); }
        class Sub extends Box<String> implements Text { public String get() { return super.get(); } }
        Box raw = new Sub();
        raw.set(1);
        raw.get();
    }

    @Test(expected = ClassCastException.class)
    public void inheritedBridgeCastsItsResult() {
        interface Text { String get(); }
        class Up<T> { T value; public T get() { return value; } }
        class Down extends Up<String> implements Text {}
        Down d = new Down();
        ((Up) d).value = 1;
        Text t = d;
        t.get();
    }

    @Test
    public void inheritedBridgeCastsItsResultTwin() { //~ contradicted
        interface Text { String get(); }
        class Up<T> { T value; public T get() { return value; } }
        class Down extends Up<String> implements Text {}
        Down d = new Down();
        ((Up) d).value = 1;
        Text t = d;
        t.get();
    }

    @Test
    public void noCastBetweenErasedFields() {
        Box<String> b = polluted(1);
        b.value = b.value;
    }

    @Test
    public void noCastBetweenErasedFieldsTwin() { //~ contradicted
        Box<String> b = polluted(1);
        String s = b.value;
    }

    @Test(expected = ClassCastException.class)
    public void castOnForEachArray() {
        Box<String[]> b = polluted(new Object[0]);
        for (Object o : b.get()) {}
    }

    @Test
    public void castOnForEachArrayTwin() { //~ contradicted
        Box<String[]> b = polluted(new Object[0]);
        for (Object o : b.get()) {}
    }

    @Test(expected = ClassCastException.class)
    public void castOnOuterInstance() {
        class Up { class In {} }
        class Down extends Up {}
        Box<Down> b = polluted(new Up());
        b.get().new In();
    }

    @Test
    public void castOnOuterInstanceTwin() { //~ contradicted
        class Up { class In {} }
        class Down extends Up {}
        Box<Down> b = polluted(new Up());
        b.get().new In();
    }

    @Test(expected = ClassCastException.class)
    public void castOnBoundReceiver() {
        Box<String> b = polluted(1);
        Supplier<Integer> s = b.get()::hashCode;
    }

    @Test
    public void castOnBoundReceiverTwin() { //~ contradicted
        Box<String> b = polluted(1);
        Supplier<Integer> s = b.get()::hashCode;
    }

    @Test(expected = ClassCastException.class)
    public void castInSwitchArm() {
        Box<String> b = polluted(1);
        var s = switch (1) { default -> b.get(); };
    }

    @Test
    public void castInSwitchArmTwin() { //~ contradicted
        Box<String> b = polluted(1);
        var s = switch (1) { default -> b.get(); };
    }

    @Test(expected = ClassCastException.class)
    public void unboundReceiverIsCast() {
        java.util.function.Function<String, Object> f = Object::toString;
        ((java.util.function.Function) f).apply(1);
    }

    @Test
    public void unboundReceiverIsCastTwin() { //~ contradicted
        java.util.function.Function<String, Object> f = Object::toString;
        ((java.util.function.Function) f).apply(1);
    }
}
