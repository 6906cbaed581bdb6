public class Started extends Eager {
    public int count;

    // The superclass's constructor has already run `start`.
    //@ ensures count == 0;
    public Started() {} //~ refuted
    public /*@ helper @*/ void start() { count = 1; }
}
