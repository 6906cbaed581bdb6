public abstract class Polygon {
    public int sides() { return 3; }
    public static Polygon make() { return new Odd(); }
}
