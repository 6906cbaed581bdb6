/* @test */
public class MainExits {
    public static void main(String[] arguments) { //~ unproved|contradicted
        System.exit(1);
    }
}
