package language;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

/** The order in which classes and objects are initialised. */
public class InitializationTest {
    @Test
    public void fieldsAndBlocksInOrder() {
        class C {
            int n = 1;
            { n = n * 10 + 2; }
            C() { this(3); n = n * 10 + 4; }
            C(int k) { n = n * 10 + k; }
        }
        assertEquals(1234, new C().n);
    }

    @Test
    public void fieldsAndBlocksInOrderTwin() { //~ contradicted
        class C {
            int n = 1;
            { n = n * 10 + 2; }
            C() { this(3); n = n * 10 + 4; }
            C(int k) { n = n * 10 + k; }
        }
        assertEquals(1243, new C().n);
    }

    @Test
    public void superConstructorSeesDefaults() {
        class A { int seen = get(); int get() { return 1; } }
        class B extends A { int n = 2; int get() { return n; } }
        assertEquals(0, new B().seen);
    }

    @Test
    public void superConstructorSeesDefaultsTwin() { //~ contradicted
        class A { int seen = get(); int get() { return 1; } }
        class B extends A { int n = 2; int get() { return n; } }
        assertEquals(2, new B().seen);
    }

    @Test
    public void superclassFirst() {
        class Log { static int n; }
        class A { static { Log.n = 1; } }
        class B extends A { static { Log.n *= 2; } }
        new B();
        assertEquals(2, Log.n);
    }

    @Test
    public void superclassFirstTwin() { //~ contradicted
        class Log { static int n; }
        class A { static { Log.n = 1; } }
        class B extends A { static { Log.n *= 2; } }
        new B();
        assertEquals(1, Log.n);
    }

    @Test
    public void constantsAndArraysDoNotInitialize() {
        class Log { static int n; }
        class A { static final int K = 1; static { Log.n = 1; } }
        Object o = new A[A.K];
        o = A.class;
        assertEquals(0, Log.n);
    }

    @Test
    public void constantsAndArraysDoNotInitializeTwin() { //~ contradicted
        class Log { static int n; }
        class A { static final int K = 1; static { Log.n = 1; } }
        Object o = new A[A.K];
        o = A.class;
        assertEquals(1, Log.n);
    }

    @Test
    public void onlyTheDeclaringClass() {
        class Log { static int n; }
        class A { static int x; }
        class B extends A { static { Log.n = 1; } }
        B.x++;
        assertEquals(0, Log.n);
    }

    @Test
    public void onlyTheDeclaringClassTwin() { //~ contradicted
        class Log { static int n; }
        class A { static int x; }
        class B extends A { static { Log.n = 1; } }
        B.x++;
        assertEquals(1, Log.n);
    }

    @Test
    public void classBeforeConstructorArguments() {
        class Log { static int n; }
        class A { static { Log.n = 1; } int x; A(int x) { this.x = x; } }
        assertEquals(1, new A(Log.n).x);
    }

    @Test
    public void classBeforeConstructorArgumentsTwin() { //~ contradicted
        class Log { static int n; }
        class A { static { Log.n = 1; } int x; A(int x) { this.x = x; } }
        assertEquals(0, new A(Log.n).x);
    }

    @Test
    public void classAfterStaticArguments() {
        class Log { static int n; }
        class A { static { Log.n = 1; } static int same(int x) { return x; } }
        assertEquals(0, A.same(Log.n));
    }

    @Test
    public void classAfterStaticArgumentsTwin() { //~ contradicted
        class Log { static int n; }
        class A { static { Log.n = 1; } static int same(int x) { return x; } }
        assertEquals(1, A.same(Log.n));
    }

    @Test
    public void cycleSeesDefaults() {
        class A { static int seen = get(); static int x = 5; static int get() { return x; } }
        assertEquals(0, A.seen);
    }

    @Test
    public void cycleSeesDefaultsTwin() { //~ contradicted
        class A { static int seen = get(); static int x = 5; static int get() { return x; } }
        assertEquals(5, A.seen);
    }

    @Test
    public void interfaceWithoutDefaults() {
        class Log { static int n; }
        interface I { int X = ++Log.n; }
        class A implements I {}
        new A();
        assertEquals(0, Log.n);
    }

    @Test
    public void interfaceWithoutDefaultsTwin() { //~ contradicted
        class Log { static int n; }
        interface I { int X = ++Log.n; }
        class A implements I {}
        new A();
        assertEquals(1, Log.n);
    }

    @Test
    public void superinterfacesFirst() {
        class Log { static int n; }
        interface I { int X = ++Log.n; default void f() {} }
        interface J extends I { int Y = ++Log.n; default void g() {} }
        class A implements J {}
        new A();
        assertEquals(1, I.X);
    }

    @Test
    public void superinterfacesFirstTwin() { //~ contradicted
        class Log { static int n; }
        interface I { int X = ++Log.n; default void f() {} }
        interface J extends I { int Y = ++Log.n; default void g() {} }
        class A implements J {}
        new A();
        assertEquals(2, I.X);
    }

    @Test
    public void lambdaInitializesItsInterface() {
        class Log { static int n; }
        interface I { int X = ++Log.n; void f(); default void g() {} }
        I it = () -> {};
        assertEquals(1, Log.n);
    }

    @Test
    public void lambdaInitializesItsInterfaceTwin() { //~ contradicted
        class Log { static int n; }
        interface I { int X = ++Log.n; void f(); default void g() {} }
        I it = () -> {};
        assertEquals(0, Log.n);
    }

    @Test
    public void failingInitializer() { //~ contradicted
        class A { static int zero, x = 1 / zero; }
        try { A.x++; } catch (ArithmeticException e) {}
    }
}
