public class Tank {
    private /*@ spec_public @*/ int level;
    //@ public invariant level >= 0;

    //@ requires to >= 0;
    //@ assignable level;
    //@ ensures level == to;
    public void fill(int to) {
        level = to;
    }

    void set(int to) {
        assert to >= 0;
        level = to;
    }
}
