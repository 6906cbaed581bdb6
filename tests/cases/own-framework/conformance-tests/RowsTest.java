import tiny.*;

public class RowsTest {
    private int runs;

    @Rows
    public void eachRowHasItsOwnInstance(int number) {
        Check.that(number > 0 && ++runs == 1);
    }

    @Rows
    public void lastRowFails(int number) { //~ contradicted
        Check.that(number < 3);
    }
}
