import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;

/** A private field that is only given new objects of one class holds one of those, which no other such field holds. */
public class Made {
    private final List<String> ours = new ArrayList<>();
    private final List<String> spare = new ArrayList<>();
    private List<String> either = new ArrayList<>();
    private List<String> given = new ArrayList<>();

    //@ ensures \result;
    private static boolean addsToNewSet() {
        return new HashSet<String>().add("x");
    }

    private void relink() {
        either = new LinkedList<>();
    }

    private void share() {
        given = ours;
    }

    //@ ensures \result;
    private boolean knowsTheClass() {
        return ours instanceof ArrayList;
    }

    //@ ensures \result;
    private boolean hasTwoClasses() { //~ refuted
        return either instanceof ArrayList;
    }

    //@ ensures \result;
    private boolean areApart() {
        return ours != spare;
    }

    //@ ensures \result;
    private boolean mayBeShared() { //~ unproved
        return ours != given;
    }

    //@ ensures \result == ours.size();
    private int counted() {
        int count = 0;
        //@ loop_invariant count == \count && count <= ours.size();
        for (String each : ours) count++;
        return count;
    }

    //@ ensures \result == ours.size();
    private int miscounted() { //~ unproved
        int count = 0;
        //@ loop_invariant count == \count + 1 && \count <= ours.size();
        for (String each : ours) count++;
        return count;
    }
}
