package lib;

public class Half8Test {
    public static void main(String[] arguments) { assert Half.of(4) == 3; }
}
