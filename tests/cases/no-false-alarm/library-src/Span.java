/** On one path the callee cannot return, which is no contradiction. */
public final class Span {
    public final long length;
    //@ public invariant -1000 <= length <= 1000;

    //@ requires -1000 <= given <= 1000;
    //@ ensures length == given;
    public /*@ pure @*/ Span(long given) {
        length = given;
    }

    //@ public behavior
    //@   ensures \result.length == length + more;
    //@   signals_only ArithmeticException;
    public /*@ pure @*/ Span plus(long more) {
        if (more < -1000 - length || more > 1000 - length) throw new ArithmeticException();
        return new Span(length + more);
    }

    //@ public behavior
    //@   ensures \result.length == length - less;
    //@   signals_only ArithmeticException;
    public /*@ pure @*/ Span minus(long less) {
        return less == Long.MIN_VALUE ? plus(Long.MAX_VALUE).plus(1) : plus(-less);
    }
}
