// One conjoined loop invariant, with indices counted from both ends.
public class MirroredRow {
    /*@ public normal_behavior
      @   assignable row[*];
      @   ensures (\forall int k; 0 <= k && k < row.length; row[k] == \old(row[row.length - 1 - k]));
      @*/
    public static void mirror(int[] row) {
        int done = 0;
        /*@ loop_invariant 0 <= done && done <= row.length / 2
          @   && (\forall int k; 0 <= k && k < done;
          @         row[k] == \old(row[row.length - 1 - k]) && row[row.length - 1 - k] == \old(row[k]))
          @   && (\forall int k; done <= k && k < row.length - done; row[k] == \old(row[k]));
          @ decreases row.length - done;
          @*/
        while (done < row.length / 2) {
            int kept = row[done];
            row[done] = row[row.length - 1 - done];
            row[row.length - 1 - done] = kept;
            done++;
        }
    }

    /*@ public normal_behavior
      @   assignable row[*];
      @   ensures (\forall int k; 0 <= k && k < row.length; row[k] == \old(row[row.length - 1 - k]));
      @*/
    public static void mirrorTwice(int[] row) { //~ refuted
        mirror(row);
        mirror(row);
    }
}
