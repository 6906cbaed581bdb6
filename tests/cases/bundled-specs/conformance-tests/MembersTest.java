import static org.junit.Assert.assertThrows;

import org.junit.Test;

/** A search for a member that exists must not be taken to fail. */
public class MembersTest {
    enum Size { SMALL }

    class Inner {}

    static class Plain {
        private <T extends Number> Plain(T value) {}
    }

    @Test
    public void anInheritedMethod() { //~ unproved
        assertThrows(NoSuchMethodException.class, () -> String.class.getMethod("notify"));
    }

    @Test
    public void aMethodThatTheCompilerAdds() { //~ unproved
        assertThrows(NoSuchMethodException.class, () -> Size.class.getMethod("values"));
    }

    @Test
    public void aParameterThatTheCompilerAdds() { //~ unproved
        assertThrows(NoSuchMethodException.class, () -> Inner.class.getDeclaredConstructor(MembersTest.class));
    }

    @Test
    public void anErasedParameter() { //~ unproved
        assertThrows(NoSuchMethodException.class, () -> Plain.class.getDeclaredConstructor(Number.class));
    }

    @Test
    public void anotherParameter() {
        assertThrows(NoSuchMethodException.class, () -> Plain.class.getDeclaredConstructor(Integer.class));
    }
}
