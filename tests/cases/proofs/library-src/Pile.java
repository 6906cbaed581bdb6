public class Pile {
    private static final class Node {
        int value;
        /*@ nullable @*/ Node below;
    }
    private /*@ spec_public nullable @*/ Node top;

    //@ assignable top; ensures \fresh(top) && top.value == v && top.below == \old(top);
    void push(int v) { Node n = new Node(); n.value = v; n.below = top; top = n; }
    //@ requires top != null; assignable top; ensures \result == \old(top.value) && top == \old(top.below);
    int pop() { int v = top.value; top = top.below; return v; }
    //@ assignable top; ensures \result == v && top == \old(top);
    int roundTrip(int v) { push(v); return pop(); }
}
