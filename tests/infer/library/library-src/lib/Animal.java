package lib;

public class Animal {
    public int legs() {
        return 4;
    }

    public static Animal bird() {
        return new Bird();
    }

    static final class Bird extends Animal {
        @Override
        public int legs() {
            return 2;
        }
    }
}
