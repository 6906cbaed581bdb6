public abstract class Shape {
    public int sides() { return 3; }
    public static Shape make() { return new Odd(); }
}
