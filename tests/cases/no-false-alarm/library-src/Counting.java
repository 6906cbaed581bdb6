public final class Counting { //= partial: equal results
    private int calls;

    //@ also ensures true;
    public int hashCode() {
        return calls++;
    }
}
