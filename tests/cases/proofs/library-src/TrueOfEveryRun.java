// No run can break these, so none may be refuted.
public class TrueOfEveryRun {
    public Gauge gauge = new Gauge();
    public enum Light { RED, GREEN }
    public sealed interface Shape permits Dot, Line {}
    public record Dot() implements Shape {}
    public record Line(int length) implements Shape {}

    //@ ensures \result > 0;
    public static int hiddenInvariant(Gauge it) { return it.level(); } //~ unproved
    //@ ensures gauge.floor >= 0;
    public void invariantReadInSpec() {}
    //@ requires all.length > 0 && all[0] != null; ensures all[0].floor >= 0;
    public static void invariantOfElement(Gauge[] all) {}
    //@ ensures \result;
    public static boolean twoLights(Light it) { return it == Light.RED || it == Light.GREEN; }
    //@ ensures \result > 0;
    public static int switches(Light it) { return switch (it) { case RED -> 1; case GREEN -> 2; }; }
    //@ ensures \result;
    public static boolean twoShapes(Shape it) { return it instanceof Dot || it instanceof Line; }
    //@ ensures \result == n;
    public static int record(int n) { return new Line(n).length(); }
    //@ ensures \result;
    public static boolean unrelated(Number a, String b) { return (Object) a != b; }
    //@ ensures \result;
    public static boolean bothClasses(Object o) { return !(o instanceof Gauge && o instanceof Number); }
    //@ ensures \result;
    public static boolean smallBoxes(byte n) { Integer a = (int) n, b = (int) n; return a == b; }
    //@ ensures \result;
    public static boolean literal(String s) { return s != "ab" || s.length() == 2; }
    //@ requires a.length > 0;
    public static void storesOwnElement(Object[] a) { a[0] = a[a.length - 1]; }
    //@ requires a.length > 0;
    public static void storesString(String[] a) { a[0] = "text"; }
}
