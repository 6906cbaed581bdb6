public class Counter {
    public int count;
    public int calls;
    //@ public invariant this.count >= 0;

    //@ public normal_behavior
    //@   requires this.count < 100;
    //@   assignable this.count;
    //@   ensures this.count == \old(this.count) + 1;
    public void bump() {
        this.count++;
    }

    //@ public normal_behavior
    //@   requires this.count < 99 && other.count < 99;
    //@   assignable this.count, other.count, this.calls;
    //@   ensures this.count == \old(this.count) + (other == this ? 2 : 1);
    //@   ensures this.calls == 2;
    public void bumpBoth(Counter other) {
        this.calls = 2;
        bump();
        other.bump();
    }
}
