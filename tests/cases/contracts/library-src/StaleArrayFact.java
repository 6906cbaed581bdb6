// What a pure method said about an array is forgotten once the array is written.
public class StaleArrayFact {
    /*@ public normal_behavior
      @   requires p.length > 0 && q.length > 0;
      @   ensures \result == (p[0] == q[0]);
      @*/
    public static /*@ pure @*/ boolean sameHead(int[] p, int[] q) {
        return p[0] == q[0];
    }

    /*@ public normal_behavior
      @   requires p.length > 0;
      @   assignable p[0];
      @   ensures p[0] == v;
      @*/
    public static void putHead(int[] p, int v) {
        p[0] = v;
    }

    /*@ public normal_behavior
      @   requires p != q && p.length > 0 && q.length > 0 && sameHead(p, q);
      @   ensures !\result;
      @*/
    public static boolean headsPart(int[] p, int[] q) {
        putHead(p, 3);
        putHead(q, 4);
        return sameHead(p, q);
    }

    /*@ public normal_behavior
      @   requires p != q && p.length > 0 && q.length > 0 && sameHead(p, q);
      @   ensures \result;
      @*/
    public static boolean headsStayEqual(int[] p, int[] q) { //~ refuted
        putHead(p, 3);
        putHead(q, 4);
        return sameHead(p, q);
    }

    /*@ public normal_behavior
      @   requires p != q && p.length > 0 && q.length > 0 && sameHead(p, q);
      @   ensures sameHead(p, q);
      @*/
    public static void equalAfterDirectWrite(int[] p, int[] q) { //~ refuted
        p[0] = 3;
    }
}
