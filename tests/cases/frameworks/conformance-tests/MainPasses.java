/* @test */
public class MainPasses {
    public static void main(String[] arguments) {
        if (Integer.parseInt("12") != 12 + arguments.length) {
            throw new RuntimeException("wrong");
        }
    }
}
