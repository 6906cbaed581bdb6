public class LocalSize {
    public interface Sized {
        //@ public normal_behavior ensures \result >= 0;
        /*@ pure @*/ int size();
    }
    //@ public normal_behavior ensures true;
    public static Sized make() {
        interface Local extends Sized { void go(); default int size() { return -1; } }
        Local it = () -> {};
        return it;
    }
}
