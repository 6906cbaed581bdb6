package language;

import static org.junit.Assert.*;

import org.junit.Test;

public class GrammarTest {
    @Test
    public void aNameInParenthesesIsNoCast() {
        int a = 7, b = 2;
        assertEquals(3, (a) - b * 2);
        assertEquals(2147483645, (Integer.MAX_VALUE) - b);
        assertEquals(-2, (int) -b);
    }

    @Test
    public void aNameInParenthesesKeepsItsValue() { //~ contradicted
        int a = 7, b = 2;
        assertEquals(-4, (a) - b * 2);
    }

    @Test
    public void aTextBlockHoldsNoComment() {
        String text = """
            \t/*""";
        assertEquals(3, text.length());
    }

    @Test
    public void twoTextBlocksHideNothingBetweenThem() { //~ contradicted
        String first = """
            \t/*""";
        fail();
        String second = """
            */""";
    }
}
