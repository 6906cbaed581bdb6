/*
 * @test
 * @run main MainWithArguments strict
 */
public class MainWithArguments {
    public static void main(String[] arguments) { //~ unsupported|contradicted
        if (arguments.length > 0) {
            throw new RuntimeException("wrong");
        }
    }
}
