import tiny.*;

public class TinyTest {
    private int value;

    @Prepare
    public void prepare() {
        value = 1;
    }

    @Finish
    public void finish() {
        Check.that(value < 10);
    }

    @Case
    public void fixture() {
        Check.that(value == 1);
    }

    @Case
    public void fixtureWrong() { //~ contradicted
        Check.that(value == 0);
    }

    @Case
    public void teardownFails() { //~ contradicted
        value = 10;
    }

    @Case
    public void inlined() {
        Check.twice(() -> value++);
        Check.that(value == 3);
    }

    @Case
    public void inlinedWrong() { //~ contradicted
        Check.twice(() -> value++);
        Check.that(value == 2);
    }

    @Case(raises = ArithmeticException.class)
    public void expected() {
        value /= value - 1;
    }

    @Case(raises = ArithmeticException.class)
    public void expectedNotThrown() { //~ contradicted
        value /= value;
    }

    @Later
    @Case
    public void ignored() { //~ skipped
        Check.that(false);
    }

    @Magic
    @Case
    public void magic() { //~ unsupported
        Check.that(true);
    }
}
