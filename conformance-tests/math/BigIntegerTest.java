package math;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.Random;
import org.junit.Test;

public class BigIntegerTest {
    private static BigInteger of(long n) {
        return BigInteger.valueOf(n);
    }

    private static BigInteger twoTo(int n) {
        return BigInteger.ONE.shiftLeft(n);
    }

    private static void assertText(String expected, Object actual) {
        assertEquals(expected, actual.toString());
    }

    @Test
    public void constantsHaveTheirValues() {
        assertText("0", BigInteger.ZERO);
        assertText("30", BigInteger.ONE.add(BigInteger.TWO).multiply(BigInteger.TEN));
        assertSame(BigInteger.TEN, of(10));
    }

    @Test
    public void readsText() {
        assertText("-123456789012345678901234567890", new BigInteger("-00123456789012345678901234567890"));
        assertText("255", new BigInteger("+fF", 16));
        assertThrows(NumberFormatException.class, () -> new BigInteger(""));
        assertThrows(NumberFormatException.class, () -> new BigInteger("1-2"));
        assertThrows(NumberFormatException.class, () -> new BigInteger("1", 37));
        assertThrows(NullPointerException.class, () -> new BigInteger((String) null));
    }

    @Test
    public void writesText() {
        assertText("-ff", of(-255).toString(16));
        assertText("255", of(255).toString(99));
        assertEquals(twoTo(2000), new BigInteger(twoTo(2000).toString()));
    }

    @Test
    public void readsBytes() {
        assertText("-256", new BigInteger(new byte[] {-1, 0}));
        assertText("258", new BigInteger(new byte[] {9, 1, 2}, 1, 2));
        assertText("65280", new BigInteger(1, new byte[] {-1, 0}));
        assertText("0", new BigInteger(-1, new byte[0]));
        assertThrows(NumberFormatException.class, () -> new BigInteger(new byte[0]));
        assertThrows(NumberFormatException.class, () -> new BigInteger(0, new byte[] {1}));
        assertThrows(IndexOutOfBoundsException.class, () -> new BigInteger(1, new byte[2], 1, 2));
    }

    @Test
    public void writesBytes() {
        assertArrayEquals(new byte[] {0}, of(0).toByteArray());
        assertArrayEquals(new byte[] {0, -128}, of(128).toByteArray());
        assertArrayEquals(new byte[] {-1, 127}, of(-129).toByteArray());
    }

    @Test
    public void doesNotOverflow() {
        assertText("9223372036854775808", of(Long.MAX_VALUE).add(of(1)));
        assertText("9223372036854775809", of(Long.MIN_VALUE).subtract(of(1)).abs());
        assertText("-36472996377170786403", of(-3).pow(41));
        assertThrows(ArithmeticException.class, () -> of(2).pow(-1));
        assertThrows(NullPointerException.class, () -> of(2).add(null));
    }

    @Test
    public void dividesTowardZero() {
        assertText("-3", of(-7).divide(of(2)));
        assertText("-1", of(-7).divideAndRemainder(of(2))[1]);
        assertText("1", of(-7).mod(of(4)));
        assertThrows(ArithmeticException.class, () -> of(1).remainder(of(0)));
        assertThrows(ArithmeticException.class, () -> of(1).mod(of(-2)));
    }

    @Test
    public void takesRoots() {
        assertText("1267650600228229401496703205375", twoTo(200).subtract(of(1)).sqrt());
        assertText("2", of(27).sqrtAndRemainder()[1]);
        assertThrows(ArithmeticException.class, () -> of(-1).sqrt());
    }

    @Test
    public void worksModulo() {
        assertText("6", of(-12).gcd(of(18)));
        assertText("4", of(3).modInverse(of(11)));
        assertText("445", of(4).modPow(of(13), of(497)));
        assertText("5", of(3).modPow(of(-2), of(11)));
        assertThrows(ArithmeticException.class, () -> of(2).modInverse(of(4)));
    }

    @Test
    public void shiftsRoundDown() {
        assertText("-3", of(-5).shiftRight(1));
        assertText("-1", of(-5).shiftRight(Integer.MAX_VALUE));
        assertText("2", of(5).shiftLeft(-1));
    }

    @Test
    public void bitsAreTwosComplement() {
        assertEquals(twoTo(100), twoTo(100).add(of(5)).and(of(-8)));
        assertEquals(twoTo(100).not(), twoTo(100).xor(of(-1)));
        assertText("10", of(12).or(of(3)).andNot(of(5)));
        assertText("-5", of(-1).clearBit(0).flipBit(2).setBit(0));
        assertTrue(of(-1).testBit(500));
        assertThrows(ArithmeticException.class, () -> of(1).testBit(-1));
    }

    @Test
    public void countsBits() {
        assertEquals(101, twoTo(100).bitLength());
        assertEquals(100, twoTo(100).negate().bitLength());
        assertEquals(100, twoTo(100).negate().bitCount());
        assertEquals(100, twoTo(100).getLowestSetBit());
        assertEquals(-1, of(0).getLowestSetBit());
    }

    @Test
    public void knowsPrimes() {
        assertTrue(twoTo(61).subtract(of(1)).isProbablePrime(1));
        assertFalse(of(3215031751L).isProbablePrime(100));
        assertFalse(of(10).isProbablePrime(1));
        assertTrue(of(10).isProbablePrime(0));
        assertText("1361", of(1327).nextProbablePrime());
    }

    @Test
    public void drawsWithinBounds() {
        assertTrue(new BigInteger(8, new Random()).compareTo(of(256)) < 0);
        assertEquals(1, BigInteger.probablePrime(8, new Random()).signum());
        assertThrows(IllegalArgumentException.class, () -> new BigInteger(-1, new Random()));
    }

    @Test
    public void comparesByValue() {
        assertEquals(of(1000), new BigInteger("1000"));
        assertEquals(of(1000).hashCode(), new BigInteger("1000").hashCode());
        assertNotEquals(of(1), 1);
        assertEquals(-1, of(-5).compareTo(of(2)));
        assertText("3", of(3).min(of(4)).max(of(3)));
    }

    @Test
    public void narrows() {
        assertEquals(5, twoTo(64).add(of(5)).longValue());
        assertEquals(-1, of(255).byteValue());
        assertEquals(0x1p53, twoTo(53).add(of(1)).doubleValue(), 0.0);
        assertEquals(Float.POSITIVE_INFINITY, twoTo(128).floatValue(), 0.0f);
        assertEquals(-128, of(-128).byteValueExact());
        assertThrows(ArithmeticException.class, () -> twoTo(31).intValueExact());
    }
}
