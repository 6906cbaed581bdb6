public class Odd extends Shape {
    public int sides() { return 4; }
}
