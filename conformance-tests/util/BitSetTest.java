package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.BitSet;
import org.junit.Test;

public class BitSetTest {
    private static BitSet of(int... indexes) {
        BitSet bits = new BitSet();
        for (int index : indexes) {
            bits.set(index);
        }
        return bits;
    }

    @Test
    public void startsClear() {
        BitSet bits = new BitSet(100);
        assertTrue(bits.isEmpty());
        assertFalse(bits.get(5000));
        assertEquals(0, bits.length());
        assertTrue(bits.size() >= 100);
    }

    @Test
    public void changesSingleBits() {
        BitSet bits = of(1, 200);
        bits.flip(2);
        bits.clear(200);
        bits.set(1, false);
        assertEquals("{2}", bits.toString());
        assertEquals(3, bits.length());
    }

    @Test
    public void changesRangesAcrossWords() {
        BitSet bits = of();
        bits.set(60, 130);
        bits.clear(62, 128);
        bits.flip(61, 63);
        bits.set(129, 500, false);
        assertEquals(of(60, 62, 128), bits);
        assertEquals(3, bits.cardinality());
    }

    @Test
    public void refusesBadIndexes() {
        BitSet bits = of();
        assertThrows(NegativeArraySizeException.class, () -> new BitSet(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> bits.set(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> bits.get(3, 2));
        assertThrows(IndexOutOfBoundsException.class, () -> bits.previousSetBit(-2));
    }

    @Test
    public void copiesARange() {
        assertEquals(of(0, 67), of(2, 3, 70, 71).get(3, 71));
    }

    @Test
    public void searchesForward() {
        BitSet bits = of(0, 1, 190);
        assertEquals(190, bits.nextSetBit(2));
        assertEquals(-1, bits.nextSetBit(191));
        assertEquals(2, bits.nextClearBit(0));
        assertEquals(999, bits.nextClearBit(999));
    }

    @Test
    public void searchesBackward() {
        BitSet bits = of(0, 1, 190);
        assertEquals(190, bits.previousSetBit(999));
        assertEquals(1, bits.previousSetBit(189));
        assertEquals(189, bits.previousClearBit(190));
        assertEquals(-1, bits.previousClearBit(1));
    }

    @Test
    public void combinesWithAnother() {
        BitSet bits = of(1, 2);
        bits.or(of(100));
        bits.xor(of(2, 3));
        bits.andNot(of(1));
        assertEquals(of(3, 100), bits);
        bits.and(of(3));
        assertTrue(bits.intersects(of(3, 4)));
        assertFalse(bits.intersects(of(100)));
        assertThrows(NullPointerException.class, () -> bits.and(null));
    }

    @Test
    public void convertsToAndFromArrays() {
        assertEquals(of(0, 15), BitSet.valueOf(new byte[] {1, -128, 0}));
        assertEquals(of(65), BitSet.valueOf(new long[] {0, 2, 0}));
        assertArrayEquals(new byte[] {4, 1}, of(2, 8).toByteArray());
        assertArrayEquals(new long[] {Long.MIN_VALUE}, of(63).toLongArray());
    }

    @Test
    public void comparesOnlyTheBits() {
        BitSet bits = new BitSet(1000);
        bits.set(0);
        assertEquals(of(0), bits);
        assertEquals(1234 ^ 1, bits.hashCode());
        assertFalse(bits.equals("{0}"));
    }

    @Test
    public void aCloneIsIndependent() {
        BitSet bits = of(4);
        Object clone = bits.clone();
        bits.clear();
        assertEquals(of(4), clone);
    }

    @Test
    public void sievesPrimes() {
        BitSet primes = of();
        primes.set(2, 10000);
        for (int i = 2; i < 100; i = primes.nextSetBit(i + 1)) {
            for (int multiple = i * i; multiple < 10000; multiple += i) {
                primes.clear(multiple);
            }
        }
        assertEquals(1229, primes.cardinality());
    }
}
