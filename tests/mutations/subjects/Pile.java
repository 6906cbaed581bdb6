public class Pile {
    public int[] items = new int[4];
    public int size;
    //@ public invariant 0 <= this.size && this.size <= this.items.length;

    //@ public normal_behavior
    //@   requires this.size < this.items.length;
    //@   assignable this.size, this.items[this.size];
    //@   ensures this.size == \old(this.size) + 1;
    //@   ensures this.items[\old(this.size)] == item;
    //@ also public exceptional_behavior
    //@   requires this.size == this.items.length;
    //@   assignable \nothing;
    //@   signals_only IllegalArgumentException;
    public void push(int item) {
        if (this.size >= this.items.length) {
            throw new IllegalArgumentException();
        }
        this.items[this.size] = item;
        this.size++;
    }
}
