public class Ring {
    private /*@ spec_public @*/ final int[] slots;
    private /*@ spec_public @*/ int head, size;
    //@ public invariant 0 <= head < slots.length <= 1000000 && 0 <= size <= slots.length;

    //@ requires 0 < capacity <= 1000000; ensures size == 0 && slots.length == capacity;
    public /*@ pure @*/ Ring(int capacity) { slots = new int[capacity]; }
    //@ requires size < slots.length; assignable size, slots[*];
    //@ ensures size == \old(size) + 1 && slots[(head + size - 1) % slots.length] == v;
    public void put(int v) { slots[(head + size++) % slots.length] = v; }
    //@ requires size > 0; assignable head, size; ensures \result == \old(slots[head]) && size == \old(size) - 1;
    public int take() { int v = slots[head]; head = (head + 1) % slots.length; size--; return v; }
}
