public class Untouched {
    public int width, height;

    //@ ensures \not_assigned(height);
    public void widen() { width++; }
    //@ ensures \not_assigned(height);
    public void rewrite() { height = height; } //~ unproved
    //@ assignable \strictly_nothing; ensures \result == width;
    public int width() { return width; }
    //@ ensures \result == height;
    public /*@ strictly_pure @*/ int height() { return height; }
    //@ assignable \strictly_nothing;
    public void wobble() { width++; width--; } //~ refuted
}
