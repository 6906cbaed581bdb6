package math;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.junit.Test;

public class BigDecimalTest {
    private static BigDecimal of(String text) {
        return new BigDecimal(text);
    }

    private static void assertText(String expected, Object actual) {
        assertEquals(expected, actual.toString());
    }

    @Test
    public void constantsHaveTheirValues() {
        assertText("11", BigDecimal.TEN.add(BigDecimal.ONE).subtract(BigDecimal.ZERO));
    }

    @Test
    public void readsText() {
        assertText("-1230", of("-1.230E-2").unscaledValue());
        assertEquals(5, of("-1.230E-2").scale());
        assertEquals(4, of("-1.230E-2").precision());
        assertText("0.5", new BigDecimal("x.5y".toCharArray(), 1, 2));
        assertThrows(NumberFormatException.class, () -> of("."));
        assertThrows(NumberFormatException.class, () -> of("1e"));
        assertThrows(NumberFormatException.class, () -> of(" 1"));
        assertThrows(NumberFormatException.class, () -> of("1e-9999999999"));
    }

    @Test
    public void readsDoubles() {
        assertText("0.1000000000000000055511151231257827021181583404541015625", new BigDecimal(0.1));
        assertText("0.1000000", new BigDecimal(0.1, MathContext.DECIMAL32));
        assertText("0.1", BigDecimal.valueOf(0.1));
        assertText("1.0E+10", BigDecimal.valueOf(1e10));
        assertText("23.514999389648438", BigDecimal.valueOf(23.515f));
        assertThrows(NumberFormatException.class, () -> new BigDecimal(Double.NaN));
    }

    @Test
    public void writesText() {
        assertText("0.00000123", BigDecimal.valueOf(123, 8));
        assertText("1.23E-7", BigDecimal.valueOf(123, 9));
        assertText("123E-9", of("1.23E-7").toEngineeringString());
        assertText("0.00E+3", of("0E+1").toEngineeringString());
        assertText("1200", of("1.2E+3").toPlainString());
    }

    @Test
    public void exactArithmeticKeepsScales() {
        assertText("3.305", of("1.10").add(of("2.205")));
        assertText("0.00", of("1.10").subtract(of("1.1")));
        assertText("-2.200", of("1.10").multiply(of("-2.0")));
        assertText("1.331", of("1.1").pow(3));
    }

    @Test
    public void dividesExactly() {
        assertText("0.125", of("1").divide(of("8")));
        assertText("3.00", of("6.00").divide(of("2")));
        assertThrows(ArithmeticException.class, () -> of("1").divide(of("3")));
        assertThrows(ArithmeticException.class, () -> of("0").divide(of("0")));
    }

    @Test
    public void dividesAndRounds() {
        assertText("0.67", of("2").divide(of("3"), 2, RoundingMode.HALF_UP));
        assertText("0.6", of("2.0").divide(of("3"), RoundingMode.DOWN));
        assertText("0.3333333", of("1").divide(of("3"), MathContext.DECIMAL32));
        assertText("0.25", of("1").divide(of("4"), MathContext.DECIMAL32));
    }

    @Test
    public void dividesToWholeNumbers() {
        assertText("-3.0", of("-7.5").divideToIntegralValue(of("2")));
        assertText("-1.5", of("-7.5").divideAndRemainder(of("2"))[1]);
        assertThrows(ArithmeticException.class, () -> of("1234").remainder(of("1"), new MathContext(2)));
    }

    @Test
    public void roundsInEachMode() {
        assertText("-3", of("-2.5").setScale(0, RoundingMode.UP));
        assertText("-2", of("-2.5").setScale(0, RoundingMode.DOWN));
        assertText("-2", of("-2.5").setScale(0, RoundingMode.CEILING));
        assertText("-3", of("-2.5").setScale(0, RoundingMode.FLOOR));
        assertText("-3", of("-2.5").setScale(0, RoundingMode.HALF_UP));
        assertText("-2", of("-2.5").setScale(0, RoundingMode.HALF_DOWN));
        assertText("-4", of("-3.5").setScale(0, RoundingMode.HALF_EVEN));
        assertThrows(ArithmeticException.class, () -> of("-2.5").setScale(0));
        assertThrows(IllegalArgumentException.class, () -> of("-2.5").setScale(0, 8));
    }

    @Test
    public void roundsToAContext() {
        assertText("10.0", of("9.996").round(new MathContext(3)));
        assertText("1.0E+3", of("999").add(of("2"), new MathContext(2)));
        assertText("1.6289", of("1.05").pow(10, new MathContext(5)));
        assertText("0.25", of("2").pow(-2, new MathContext(5)));
        assertThrows(ArithmeticException.class, () -> of("123").round(new MathContext(2, RoundingMode.UNNECESSARY)));
    }

    @Test
    public void takesRoots() {
        assertText("1.414213562373095", of("2").sqrt(MathContext.DECIMAL64));
        assertText("2.0", of("4.00").sqrt(MathContext.UNLIMITED));
        assertThrows(ArithmeticException.class, () -> of("2").sqrt(MathContext.UNLIMITED));
        assertThrows(ArithmeticException.class, () -> of("-1").sqrt(MathContext.DECIMAL32));
    }

    @Test
    public void movesThePoint() {
        assertText("0.015", of("1.5").movePointLeft(2));
        assertText("1500", of("1.5").movePointRight(3));
        assertText("1.5E+3", of("1.5").scaleByPowerOfTen(3));
        assertText("6E+2", of("600.0").stripTrailingZeros());
        assertText("0.01", of("1.50").ulp());
    }

    @Test
    public void onlyEqualsHeedsTheScale() {
        assertNotEquals(of("2.0"), of("2.00"));
        assertEquals(0, of("2.0").compareTo(of("2.00")));
        assertEquals(of("2.0").hashCode(), BigDecimal.valueOf(20, 1).hashCode());
        assertEquals(1, of("1E+999999999").compareTo(of("7")));
        assertText("2.0", of("2.0").max(of("2.00")));
    }

    @Test
    public void narrows() {
        assertText("-2", of("-2.9").toBigInteger());
        assertEquals(2, of("2.00").intValueExact());
        assertEquals(0.1, of("0.1").doubleValue(), 0.0);
        assertEquals(Double.POSITIVE_INFINITY, of("1E+999999999").doubleValue(), 0.0);
        assertEquals(Float.valueOf(-0.0f), Float.valueOf(of("-1E-50").floatValue()));
        assertThrows(ArithmeticException.class, () -> of("2.5").toBigIntegerExact());
        assertThrows(ArithmeticException.class, () -> of("128").byteValueExact());
    }
}
