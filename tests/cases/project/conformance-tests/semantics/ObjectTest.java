package semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.fail;

import org.junit.jupiter.api.Test;

class ObjectTest {
    static class Base {
        int level = 1;
        final int seen;
        Base() {
            seen = size();
        }
        int size() {
            return -1;
        }
        static int kind() {
            return 1;
        }
    }

    static class Derived extends Base {
        int level = 2;
        int size = 8;
        @Override
        int size() {
            return size;
        }
        static int kind() {
            return 2;
        }
    }

    static class Ordered {
        int trace = 1;
        {
            trace = trace * 10 + 2;
        }
        Ordered() {
            this(3);
            trace = trace * 10 + 4;
        }
        Ordered(int digit) {
            trace = trace * 10 + digit;
        }
    }

    static class Statics {
        static final int EARLY = late();
        static final int LATE = five();
        static int late() {
            return LATE;
        }
        static int five() {
            return 5;
        }
    }

    record Point(int x, int y) {
        Point {
            if (x < 0) {
                x = 0;
            }
        }
    }

    interface Source {
        int get();
    }

    private static int pick(long x) {
        return 1;
    }

    private static int pick(Integer x) {
        return 2;
    }

    private static int pick(int... xs) {
        return 3;
    }

    @Test
    void testOkOverloadResolution() {
        int plain = 1;
        Integer boxed = 1;
        assertEquals(1, pick(plain));
        assertEquals(2, pick(boxed));
        assertEquals(3, pick(plain, plain));
    }

    @Test
    void testBadOverloadResolution() { //~ contradicted
        int plain = 1;
        Integer boxed = 1;
        assertEquals(2, pick(plain));
        assertEquals(2, pick(boxed));
        assertEquals(3, pick(plain, plain));
    }

    @Test
    void testOkFieldHiding() {
        Derived derived = new Derived();
        Base base = derived;
        assertEquals(2, derived.level);
        assertEquals(1, base.kind());
        assertEquals(1, base.level);
    }

    @Test
    void testBadFieldHiding() { //~ contradicted
        Derived derived = new Derived();
        Base base = derived;
        assertEquals(2, derived.level);
        assertEquals(1, base.kind());
        assertEquals(2, base.level);
    }

    @Test
    void testOkDispatchFromConstructor() {
        Base base = new Derived();
        assertEquals(8, base.size());
        assertEquals(0, base.seen);
    }

    @Test
    void testBadDispatchFromConstructor() { //~ contradicted
        Base base = new Derived();
        assertEquals(8, base.size());
        assertEquals(8, base.seen);
    }

    @Test
    void testOkInstanceInitialiserOrder() {
        assertEquals(1234, new Ordered().trace);
    }

    @Test
    void testBadInstanceInitialiserOrder() { //~ contradicted
        assertEquals(121234, new Ordered().trace);
    }

    @Test
    void testOkStaticInitialiserOrder() {
        assertEquals(5, Statics.LATE);
        assertEquals(0, Statics.EARLY);
    }

    @Test
    void testBadStaticInitialiserOrder() { //~ contradicted
        assertEquals(5, Statics.LATE);
        assertEquals(5, Statics.EARLY);
    }

    @Test
    void testOkLambdaCapture() {
        int[] cell = {1};
        int copy = cell[0];
        Source source = () -> copy * 10 + cell[0]++;
        cell[0] = 5;
        assertEquals(15, source.get());
        assertEquals(16, source.get());
    }

    @Test
    void testBadLambdaCapture() { //~ contradicted
        int[] cell = {1};
        int copy = cell[0];
        Source source = () -> copy * 10 + cell[0]++;
        cell[0] = 5;
        assertEquals(15, source.get());
        assertEquals(15, source.get());
    }

    @Test
    void testOkRecordConstructor() {
        Point point = new Point(-3, 4);
        assertEquals(0, point.x());
        assertEquals(new Point(0, 4), point);
        assertNotSame(new Point(0, 4), point);
    }

    @Test
    void testBadRecordConstructor() { //~ contradicted
        Point point = new Point(-3, 4);
        assertEquals(-3, point.x());
        assertEquals(new Point(0, 4), point);
        assertNotSame(new Point(0, 4), point);
    }

    @Test
    void testOkInstanceofPattern() {
        Object thing = new Derived();
        if (thing instanceof Base base && base.size() > 0) {
            assertEquals(1, base.level);
        } else {
            fail("no match");
        }
    }

    @Test
    void testBadInstanceofPattern() { //~ contradicted
        Object thing = (Derived) null;
        if (thing instanceof Base base && base.size() > 0) {
            assertEquals(1, base.level);
        } else {
            fail("no match");
        }
    }

    @Test
    void testOkAnonymousClassCapture() {
        Base outer = new Base();
        Source source = new Source() {
            private int calls;
            public int get() {
                return outer.level + calls++;
            }
        };
        outer.level = 7;
        assertEquals(7, source.get());
        assertEquals(8, source.get());
    }

    @Test
    void testBadAnonymousClassCapture() { //~ contradicted
        Base outer = new Base();
        Source source = new Source() {
            private int calls;
            public int get() {
                return outer.level + calls++;
            }
        };
        outer.level = 7;
        assertEquals(1, source.get());
        assertEquals(8, source.get());
    }
}
