package lib;

public class Shapes {
    //@ public normal_behavior ensures true;
    public static /*@ pure @*/ Shape of(boolean isRound) { // tested
        return new Shape() {
            public int corners() { return isRound ? 0 : 4; }
            public int width() { return 2; }
        };
    }
}
