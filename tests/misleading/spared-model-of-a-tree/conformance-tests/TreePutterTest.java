import java.util.*; import org.junit.Test; import static org.junit.Assert.*;
public class TreePutterTest {
    @Test public void put() { assertFalse(TreePutter.put(new TreeMap<String, String>(), true)); }
}
