/*
 * @test
 * @run main/fail TaggedFailure one
 */
public class TaggedFailure {
    public static void main(String[] arguments) {
        throw new IllegalStateException(arguments[0]);
    }
}
