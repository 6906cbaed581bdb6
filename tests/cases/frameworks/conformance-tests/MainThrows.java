/* @test */
public class MainThrows {
    public static void main(String[] arguments) { //~ contradicted
        if (Integer.parseInt("12") != 13) {
            throw new RuntimeException("wrong");
        }
    }
}
