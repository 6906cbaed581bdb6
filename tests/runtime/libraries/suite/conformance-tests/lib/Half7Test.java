package lib;

public class Half7Test {
    public static void main(String[] arguments) { assert Half.of(4) == 2; }
}
