/*
 * @test
 * @ignore it is broken
 * @run main TaggedIgnored
 */
public class TaggedIgnored {
    public static void main(String[] arguments) { //~ skipped
        throw new IllegalStateException();
    }
}
