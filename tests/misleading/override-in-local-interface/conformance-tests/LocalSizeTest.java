import java.util.*; import org.junit.Test; import static org.junit.Assert.*;
public class LocalSizeTest {
    @Test public void size() { assertTrue(LocalSize.make().size() >= 0); }
}
