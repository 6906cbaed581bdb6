public class PositiveDial extends Dial {
    //@ public invariant x > 0;

    public void reset() { super.reset(); } //~ refuted|unproved
}
