package security;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.security.MessageDigest;
import org.junit.Test;

public class MessageDigestTest {
    @Test
    public void aDigestHasTheLengthOfItsAlgorithm() throws Exception {
        assertEquals(32, MessageDigest.getInstance("SHA-256").digest(new byte[] {1}).length);
    }

    @Test
    public void theInputMayComeInParts() throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        byte[] whole = digest.digest(new byte[] {1, 2});
        digest.update((byte) 1);
        assertArrayEquals(whole, digest.digest(new byte[] {2}));
    }
}
