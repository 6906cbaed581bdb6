package language;

import static language.more.Tools.*;
import static language.other.Base.pick;
import static org.junit.Assert.assertEquals;

import language.more.*;
import language.more.Tools.*;
import language.other.Base.Nested;
import language.other.Base;
import org.junit.Test;

/** Every form of import, and access across packages. */
public class ImportsTest {
    @Test
    public void singleType() {
        assertEquals(1, new Nested().value);
    }

    @Test
    public void singleTypeTwin() { //~ contradicted
        assertEquals(2, new Nested().value);
    }

    @Test
    public void onDemand() {
        assertEquals(7, Tools.SEVEN + new Gadget().zero);
    }

    @Test
    public void onDemandTwin() { //~ contradicted
        assertEquals(0, Tools.SEVEN + new Gadget().zero);
    }

    @Test
    public void singleStaticShadowsOnDemand() {
        assertEquals(1, pick());
    }

    @Test
    public void singleStaticShadowsOnDemandTwin() { //~ contradicted
        assertEquals(2, pick());
    }

    @Test
    public void staticOnDemand() {
        assertEquals(14, twice(SEVEN));
    }

    @Test
    public void staticOnDemandTwin() { //~ contradicted
        assertEquals(7, twice(SEVEN));
    }

    @Test
    public void qualifiedName() {
        assertEquals(2, language.more.Tools.pick());
    }

    @Test
    public void qualifiedNameTwin() { //~ contradicted
        assertEquals(1, language.more.Tools.pick());
    }

    @Test
    public void packagePrivateIsNotOverridden() {
        class Sub extends Base { int hidden() { return 2; } }
        assertEquals(1, new Sub().callHidden());
    }

    @Test
    public void packagePrivateIsNotOverriddenTwin() { //~ contradicted
        class Sub extends Base { int hidden() { return 2; } }
        assertEquals(2, new Sub().callHidden());
    }

    @Test
    public void protectedIsOverridden() {
        class Sub extends Base { protected int open() { return 2; } }
        assertEquals(2, new Sub().callOpen());
    }

    @Test
    public void protectedIsOverriddenTwin() { //~ contradicted
        class Sub extends Base { protected int open() { return 2; } }
        assertEquals(1, new Sub().callOpen());
    }

    @Test
    public void inaccessibleOverloadIsIgnored() {
        assertEquals(2, Base.width(1));
    }

    @Test
    public void inaccessibleOverloadIsIgnoredTwin() { //~ contradicted
        assertEquals(1, Base.width(1));
    }
}
