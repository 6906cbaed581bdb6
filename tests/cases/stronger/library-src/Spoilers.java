import java.util.ArrayList;
import java.util.EnumSet;

/** A local class assigns a field, though nothing calls it or makes an object of it. */
public class Spoilers {
    private static /*@ nullable @*/ Object byLambda = new ArrayList<String>();
    private static /*@ nullable @*/ Object byLiteral = new ArrayList<String>();
    private static /*@ nullable @*/ Object byNothing = new ArrayList<String>();

    private static Runnable spoiler() {
        interface Local extends Runnable { void go(); default void run() { byLambda = "s"; } }
        Local local = () -> {};
        return local;
    }

    private static void spoil() {
        enum Local { X; static { byLiteral = "s"; } }
        EnumSet.allOf(Local.class);
    }

    //@ ensures \result;
    static boolean first() { return byLambda == null || byLambda instanceof ArrayList; } //~ unproved|refuted

    //@ ensures \result;
    static boolean second() { return byLiteral == null || byLiteral instanceof ArrayList; } //~ unproved|refuted

    //@ ensures \result;
    static boolean third() { return byNothing == null || byNothing instanceof ArrayList; }
}
