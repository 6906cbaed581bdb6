public class Odd extends Polygon {
    public int sides() { return 4; }
}
