public class Models {
    //@ public model int size;
    private int low, high; //@ in size;
    private int spare;
    //@ private invariant 0 <= low <= high;
    //@ private represents size = high - low;

    //@ ensures size == 0;
    public Models() {}
    //@ requires size > 0; assignable size; ensures size == \old(size) - 1;
    public void drop() { low++; }
    //@ requires size > 0; assignable size; ensures size == \old(size);
    public void dropsSilently() { low++; } //~ refuted
    //@ assignable size;
    public void outsideGroup() { spare = 1; } //~ refuted
    //@ requires size > 1; assignable size; ensures size == \old(size) - 2;
    public void dropTwo() { drop(); drop(); }
    //@ requires size > 0; ensures \result;
    public boolean groupChanges() { int was = low; drop(); return was == low; } //~ refuted
}
