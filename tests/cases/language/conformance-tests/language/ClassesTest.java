package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Nested, inner, local and anonymous classes, and interfaces. */
public class ClassesTest {
    static class A {
        int x = 1;
        int get() { return 1; }
        private int own() { return 1; }
        static int kind() { return 1; }
    }

    static class B extends A {
        int x = 2;
        int get() { return super.get() + 1; }
        int own() { return 2; }
        static int kind() { return 2; }
    }

    static class Outer { int x = 1; class Inner { int x = 2; int sum() { return Outer.this.x * 10 + x; } } }

    interface Left { default int side() { return 1; } static int base() { return 5; } }

    interface Right { default int side() { return secret(); } private int secret() { return 2; } }

    sealed interface Shape permits Dot {}

    static final class Dot implements Shape {}

    @Test
    public void fieldsAreHiddenAndMethodsOverridden() {
        A a = new B();
        assertEquals(12, a.x * 10 + a.get());
    }

    @Test
    public void fieldsAreHiddenAndMethodsOverriddenTwin() { //~ contradicted
        A a = new B();
        assertEquals(22, a.x * 10 + a.get());
    }

    @Test
    public void privateMethodIsNotVirtual() {
        A a = new B();
        assertEquals(1, a.own());
    }

    @Test
    public void privateMethodIsNotVirtualTwin() { //~ contradicted
        A a = new B();
        assertEquals(2, a.own());
    }

    @Test
    public void staticMethodIgnoresReceiver() {
        A a = (B) null;
        assertEquals(1, a.kind());
    }

    @Test
    public void staticMethodIgnoresReceiverTwin() { //~ contradicted
        A a = (B) null;
        assertEquals(2, a.kind());
    }

    @Test
    public void innerSeesItsOuter() {
        Outer o = new Outer();
        Outer.Inner i = o.new Inner();
        o.x = 3;
        assertEquals(32, i.sum());
    }

    @Test
    public void innerSeesItsOuterTwin() { //~ contradicted
        Outer o = new Outer();
        Outer.Inner i = o.new Inner();
        o.x = 3;
        assertEquals(12, i.sum());
    }

    @Test(expected = NullPointerException.class)
    public void nullOuter() {
        Outer o = null;
        o.new Inner();
    }

    @Test
    public void nullOuterTwin() { //~ contradicted
        Outer o = null;
        o.new Inner();
    }

    @Test
    public void qualifiedSuperConstructor() {
        class Sub extends Outer.Inner { Sub(Outer o) { o.super(); } }
        assertEquals(12, new Sub(new Outer()).sum());
    }

    @Test
    public void qualifiedSuperConstructorTwin() { //~ contradicted
        class Sub extends Outer.Inner { Sub(Outer o) { o.super(); } }
        assertEquals(2, new Sub(new Outer()).sum());
    }

    @Test
    public void localClassCaptures() {
        int n = 4;
        class Adder { int add(int k) { return k == 0 ? n : new Adder().add(k - 1) + 1; } }
        assertEquals(6, new Adder().add(2));
    }

    @Test
    public void localClassCapturesTwin() { //~ contradicted
        int n = 4;
        class Adder { int add(int k) { return k == 0 ? n : new Adder().add(k - 1) + 1; } }
        assertEquals(4, new Adder().add(2));
    }

    @Test
    public void eachTripIsCapturedApart() {
        A[] all = new A[2];
        for (int i = 0; i < 2; i++) { int n = i; all[i] = new A() { int get() { return n; } }; }
        assertEquals(0, all[0].get());
    }

    @Test
    public void eachTripIsCapturedApartTwin() { //~ contradicted
        A[] all = new A[2];
        for (int i = 0; i < 2; i++) { int n = i; all[i] = new A() { int get() { return n; } }; }
        assertEquals(1, all[0].get());
    }

    @Test
    public void inheritedFieldShadowsCapturedLocal() {
        int x = 9;
        assertEquals(1, new A() { int get() { return x; } }.get());
    }

    @Test
    public void inheritedFieldShadowsCapturedLocalTwin() { //~ contradicted
        int x = 9;
        assertEquals(9, new A() { int get() { return x; } }.get());
    }

    @Test
    public void defaultMethodsAreChosenBySuper() {
        class Both implements Left, Right {
            public int side() { return Left.super.side() * 10 + Right.super.side(); }
        }
        assertEquals(17, new Both().side() + Left.base());
    }

    @Test
    public void defaultMethodsAreChosenBySuperTwin() { //~ contradicted
        class Both implements Left, Right {
            public int side() { return Left.super.side() * 10 + Right.super.side(); }
        }
        assertEquals(16, new Both().side() + Left.base());
    }

    @Test
    public void moreSpecificDefaultWins() {
        interface Lower extends Left { default int side() { return 3; } }
        class Up implements Left {}
        class Down extends Up implements Lower {}
        Left it = new Down();
        assertEquals(3, it.side());
    }

    @Test
    public void moreSpecificDefaultWinsTwin() { //~ contradicted
        interface Lower extends Left { default int side() { return 3; } }
        class Up implements Left {}
        class Down extends Up implements Lower {}
        Left it = new Down();
        assertEquals(1, it.side());
    }

    @Test
    public void classMethodBeatsDefault() {
        class Up { public int side() { return 4; } }
        class Down extends Up implements Left {}
        Left it = new Down();
        assertEquals(4, it.side());
    }

    @Test
    public void classMethodBeatsDefaultTwin() { //~ contradicted
        class Up { public int side() { return 4; } }
        class Down extends Up implements Left {}
        Left it = new Down();
        assertEquals(1, it.side());
    }

    @Test
    public void outerSuperCall() {
        class Sub extends A {
            int get() { return new Object() { int f() { return Sub.super.get() + 5; } }.f(); }
        }
        assertEquals(6, new Sub().get());
    }

    @Test
    public void outerSuperCallTwin() { //~ contradicted
        class Sub extends A {
            int get() { return new Object() { int f() { return Sub.super.get() + 5; } }.f(); }
        }
        assertEquals(5, new Sub().get());
    }

    @Test
    public void sealedHierarchy() {
        Shape s = new Dot();
        assertTrue((s instanceof Dot));
    }

    @Test
    public void sealedHierarchyTwin() { //~ contradicted
        Shape s = new Dot();
        assertTrue(!(s instanceof Dot));
    }

    @Test(expected = ClassCastException.class)
    public void badDowncast() {
        A a = new A();
        B b = (B) a;
    }

    @Test
    public void badDowncastTwin() { //~ contradicted
        A a = new A();
        B b = (B) a;
    }

    @Test
    public void lambdaInFieldSeesLaterWrites() {
        class C { int n = 1; Left it = new Left() { public int side() { return n; } }; }
        C c = new C();
        c.n = 2;
        assertEquals(2, c.it.side());
    }

    @Test
    public void lambdaInFieldSeesLaterWritesTwin() { //~ contradicted
        class C { int n = 1; Left it = new Left() { public int side() { return n; } }; }
        C c = new C();
        c.n = 2;
        assertEquals(1, c.it.side());
    }

    @Test
    public void localSubclassInheritsCaptures() {
        int n = 3;
        class Up { int get() { return n; } }
        class Down extends Up {}
        assertEquals(3, new Object() { int f() { return new Down().get(); } }.f());
    }

    @Test
    public void localSubclassInheritsCapturesTwin() { //~ contradicted
        int n = 3;
        class Up { int get() { return n; } }
        class Down extends Up {}
        assertEquals(0, new Object() { int f() { return new Down().get(); } }.f());
    }

    @Test
    public void capturesPrecedeSuperConstructor() {
        int n = 3;
        abstract class Up { int seen = get(); abstract int get(); }
        assertEquals(3, new Up() { int get() { return n; } }.seen);
    }

    @Test
    public void capturesPrecedeSuperConstructorTwin() { //~ contradicted
        int n = 3;
        abstract class Up { int seen = get(); abstract int get(); }
        assertEquals(0, new Up() { int get() { return n; } }.seen);
    }

    @Test
    public void privateFieldIsNotInherited() {
        class Up { private int n = 1; int f() { return new Up() { int g() { return n; } }.g(); } }
        Up it = new Up();
        it.n = 2;
        assertEquals(2, it.f());
    }

    @Test
    public void privateFieldIsNotInheritedTwin() { //~ contradicted
        class Up { private int n = 1; int f() { return new Up() { int g() { return n; } }.g(); } }
        Up it = new Up();
        it.n = 2;
        assertEquals(1, it.f());
    }
}
