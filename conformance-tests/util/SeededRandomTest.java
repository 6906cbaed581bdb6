package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.security.SecureRandom;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.Test;

public class SeededRandomTest {
    @Test
    public void aSeedFixesTheInts() {
        Random random = new Random(42);
        assertEquals(-1170105035, random.nextInt());
        assertEquals(3, random.nextInt(10));
        assertEquals(10, random.nextInt(16));
    }

    @Test
    public void aSeedFixesTheOtherKinds() {
        assertEquals(-5025562857975149833L, new Random(42).nextLong());
        assertTrue(new Random(42).nextDouble() == 0.7275636800328681);
        assertTrue(new Random(42).nextFloat() == 0.7275637f);
        assertTrue(new Random(42).nextBoolean());
    }

    @Test
    public void bytesComeLowestFirst() {
        byte[] bytes = new byte[5];
        new Random(42).nextBytes(bytes);
        assertArrayEquals(new byte[] {53, -99, 65, -70, -9}, bytes);
    }

    @Test
    public void aNewSeedStartsAgain() {
        Random random = new Random();
        random.nextGaussian();
        random.setSeed(42);
        assertEquals(-1170105035, random.nextInt());
    }

    @Test
    public void aSubclassGivesTheBits() {
        Random random = new Random() {
            @Override
            protected int next(int bits) {
                return bits;
            }
        };
        assertEquals(32, random.nextInt());
        assertEquals(1, random.nextInt(10));
        assertEquals((32L << 32) + 32, random.nextLong());
    }

    @Test
    public void aSubclassInheritsTheGenerator() {
        assertEquals(0, new Random(42) { }.nextInt(10));
    }

    @Test
    public void otherGeneratorsKeepToTheirBounds() {
        assertTrue(ThreadLocalRandom.current().nextInt(3) < 3);
        assertTrue(ThreadLocalRandom.current().nextLong(4, 6) >= 4);
        assertTrue(new SecureRandom().nextInt(3) < 3);
        assertTrue(new SplittableRandom(1).nextDouble() < 1);
    }

    @Test
    public void aThreadsGeneratorTakesNoSeed() {
        assertThrows(UnsupportedOperationException.class, () -> ThreadLocalRandom.current().setSeed(1));
    }
}
