public class PositiveKnob extends Knob {
    //@ public invariant x > 0;

    //@ ensures x > 0;
    public void callsFinal() { reset(); } //~ refuted|unproved
}
