package lib;

/** Its constructor makes a part, which a subclass's method reads. */
public class Founded {
    public /*@ nullable @*/ Object part;

    /*@ public normal_behavior
      @   ensures \fresh(part);
      @*/
    public /*@ pure @*/ Founded() {
        part = new Object();
    }

    /*@ public normal_behavior
      @   ensures \result == (part != null);
      @*/
    public /*@ pure @*/ boolean hasPart() {
        return part != null;
    }
}
