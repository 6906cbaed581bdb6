import static org.junit.Assert.*;

import org.junit.Before;
import org.junit.Test;

abstract class Passing {
    String order = "";

    abstract int size();

    @Before
    public void first() {
        order += "a";
    }

    @Test
    public void inherited() {
        assertEquals("ab", order);
        assertEquals(1, size());
    }

    @Test
    public void inheritedWrong() { //~ contradicted
        assertEquals(2, size());
    }

    @Test
    public void overridden() {
        size();
    }
}

public class InheritedTest extends Passing {
    @Override
    int size() {
        return 1;
    }

    @Before
    public void second() {
        order += "b";
    }

    @Override
    public void overridden() { //~ contradicted
        fail();
    }
}
