public class Latch {
    public boolean open;
    public boolean locked;
    //@ public invariant this.locked ==> !this.open;

    //@ public normal_behavior
    //@   requires other != null;
    //@   assignable this.open, this.locked, other.open;
    //@   ensures this.locked <==> \old(other.open) && other != this;
    //@   ensures !this.open && !other.open;
    //@ also public exceptional_behavior
    //@   requires other == null;
    //@   assignable this.open;
    //@   signals_only NullPointerException;
    public void follow(/*@ nullable @*/ Latch other) {
        this.open = false;
        this.locked = other.open && other != this;
        other.open = false;
    }
}
