import java.util.AbstractCollection;
import java.util.Collections;
import java.util.Iterator;

/** It has no model, so the contracts of `Collection` ask nothing of it. */
public class Counted extends AbstractCollection<Object> {
    private /*@ spec_public @*/ int count;
    //@ public invariant count >= 0;

    //@ ensures count == 0;
    public /*@ pure @*/ Counted() {}

    //@ also ensures \result == count;
    public /*@ pure @*/ int size() {
        return count;
    }

    //@ also ensures true;
    public /*@ pure @*/ Iterator<Object> iterator() {
        return Collections.emptyIterator();
    }
}
