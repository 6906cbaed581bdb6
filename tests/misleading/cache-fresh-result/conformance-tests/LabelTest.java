import static org.junit.Assert.*;
import org.junit.Test;

public class LabelTest {
    @Test public void failsOnAJvm() {
        Label label = new Label();
        assertNotSame(label.toString(), label.toString());
    }
}
