public final class Stale { //= partial
    private /*@ spec_public @*/ int x;
    private int hash;

    //@ assignable x;
    //@ ensures x == to;
    public void move(int to) {
        x = to;
    }

    //@ also ensures \result == x;
    public int hashCode() { //~ unproved
        if (hash == 0) hash = x;
        return hash;
    }
}
