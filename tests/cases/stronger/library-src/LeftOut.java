/** A contract that leaves out a subclass is not vacuous for that. One that leaves out all is. */
public class LeftOut {
    //@ requires \typeof(this) == LeftOut.class;
    //@ ensures \result == 1;
    public int one() {
        return 1;
    }

    //@ requires \typeof(this) == LeftOut.class && this instanceof Counted;
    //@ ensures \result == 1;
    public int none() { //~ vacuous|proved
        return 1;
    }

    public static class Counted extends LeftOut {
        public int count;
        //@ public invariant count >= 0;
    }
}
