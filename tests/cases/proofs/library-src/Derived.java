public class Derived extends Base {
    public int size() { return 0; } //~ refuted
    //@ also ensures \result == 2;
    public int own() { return 2; }
}
