package tiny;

import fctd.runners.LifeCycle;
import fctd.runners.TestClass;

/** Gives each test the numbers from 1 to 3. */
public class Thrice extends LifeCycle {
    public Thrice(TestClass type) {
        super(type);
    }

    @Override
    protected void runTest() {
        for (int number : new int[] {1, 2, 3}) {
            once(() -> callTest(type.instance, number));
        }
    }
}
