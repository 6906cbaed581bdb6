// A new object is fresh and may be written under an empty frame; what it points to need not be fresh.
public class FreshResult {
    public int[] load;
    public int label;

    /*@ public normal_behavior
      @   ensures load == given && label == 0;
      @*/
    public /*@ pure @*/ FreshResult(int[] given) {
        load = given;
    }

    /*@ public normal_behavior
      @   assignable \nothing;
      @   ensures \fresh(\result) && \result.load == given && \result.label == 4;
      @*/
    public static FreshResult wrap(int[] given) {
        FreshResult crate = new FreshResult(given);
        crate.label = 4;
        return crate;
    }

    /*@ public normal_behavior
      @   ensures \fresh(\result.load);
      @*/
    public static FreshResult contentsAreFresh(int[] given) { //~ refuted
        return new FreshResult(given);
    }

    /*@ public normal_behavior
      @   requires given.length > 0;
      @   assignable \nothing;
      @*/
    public static void writeThroughTheWrapper(int[] given) { //~ refuted
        FreshResult crate = new FreshResult(given);
        crate.load[0] = 4;
    }

    /*@ public normal_behavior
      @   ensures \result;
      @*/
    public static boolean twoWrapsAreOneObject(int[] given) { //~ refuted
        return wrap(given) == wrap(given);
    }
}
