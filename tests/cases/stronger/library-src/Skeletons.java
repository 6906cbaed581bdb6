import java.util.AbstractList;

/** An `AbstractList` may be an `ArrayList`, which is modelled. */
public final class Skeletons {
    //@ requires list.isModelled;
    //@ ensures \result == list.items.length;
    public static int size(AbstractList<String> list) {
        return list.size();
    }

    //@ ensures \result == list.isModelled;
    public static boolean isModelled(AbstractList<String> list) { //~ unproved|refuted
        return false;
    }
}
