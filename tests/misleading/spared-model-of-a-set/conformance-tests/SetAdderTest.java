import java.util.*; import org.junit.Test; import static org.junit.Assert.*;
public class SetAdderTest {
    @Test public void add() { assertFalse(SetAdder.add(new HashSet<String>())); }
}
