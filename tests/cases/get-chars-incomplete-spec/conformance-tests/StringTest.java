import static org.junit.Assert.assertArrayEquals;

import org.junit.Test;

public class StringTest {
    @Test
    public void copiesTheRange() {
        char[] target = {'-', '-', '-', '-'};
        "plum".getChars(1, 3, target, 1);
        assertArrayEquals(new char[] {'-', 'l', 'u', '-'}, target);
    }

    @Test(expected = IndexOutOfBoundsException.class)
    public void rejectsAShortTarget() {
        "plum".getChars(0, 4, new char[3], 0);
    }

    @Test(expected = NullPointerException.class)
    public void rejectsANullTarget() { //~ unproved: getChars
        "plum".getChars(0, 4, null, 0);
    }
}
