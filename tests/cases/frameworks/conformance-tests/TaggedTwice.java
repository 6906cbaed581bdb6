/*
 * @test
 * @run main TaggedTwice one
 * @run main/othervm TaggedTwice one two
 */
public class TaggedTwice {
    public static void main(String[] arguments) { //~ contradicted
        assert arguments.length == 1;
    }
}
