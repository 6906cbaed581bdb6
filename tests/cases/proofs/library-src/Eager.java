public class Eager {
    //@ ensures true;
    public Eager() { start(); }
    //@ ensures true;
    public /*@ helper @*/ void start() {}
}
