/** A contract that restates its code makes other strings, with the same characters. */
public class Alike {
    //@ requires s.length() > 0;
    //@ ensures \result == s.substring(0, 1).equalsIgnoreCase(other);
    static boolean startsAs(String s, String other) {
        return s.substring(0, 1).equalsIgnoreCase(other);
    }

    //@ requires s.length() > 1;
    //@ ensures \result == s.substring(0, 1).equalsIgnoreCase(other);
    static boolean goesOnAs(String s, String other) { //~ limit
        return s.substring(1, 2).equalsIgnoreCase(other);
    }

    //@ ensures \result == s;
    static String whole(String s) {
        return s.substring(0, s.length());
    }

    //@ requires s.length() > 0;
    //@ ensures \result == s;
    static String rest(String s) { //~ refuted
        return s.substring(1, s.length());
    }
}
