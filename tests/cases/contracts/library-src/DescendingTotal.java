// Sums and counts in contracts mean what they say, whichever way the loop runs.
public class DescendingTotal {
    /*@ public normal_behavior
      @   requires parts.length <= 1000;
      @   requires (\forall int k; 0 <= k && k < parts.length; 0 <= parts[k] && parts[k] <= 9);
      @   ensures \result == (\sum int k; 0 <= k && k < parts.length; parts[k]);
      @*/
    public static int smallTotal(int[] parts) {
        int total = 0;
        int at = parts.length;
        //@ loop_invariant 0 <= at && at <= parts.length;
        //@ loop_invariant (\forall int k; 0 <= k && k < parts.length; 0 <= parts[k] && parts[k] <= 9);
        //@ loop_invariant 0 <= total && total <= 9 * (parts.length - at);
        //@ loop_invariant total == (\sum int k; at <= k && k < parts.length; parts[k]);
        //@ decreases at;
        while (at > 0) {
            at--;
            total += parts[at];
        }
        return total;
    }

    /*@ public normal_behavior
      @   requires parts.length == 3;
      @   requires (\forall int k; 0 <= k && k < 3; 0 <= parts[k] && parts[k] <= 9);
      @   ensures \result == (\sum int k; 0 <= k && k < 3; parts[k]);
      @*/
    public static int totalMissingOne(int[] parts) { //~ refuted
        return parts[2] + parts[1];
    }

    /*@ public normal_behavior
      @   requires parts.length == 2;
      @   requires (\num_of int k; 0 <= k && k < 2; parts[k] > 0) == 1;
      @   ensures \result > 0;
      @*/
    public static int firstIsThePositiveOne(int[] parts) { //~ refuted
        return parts[0];
    }

    /*@ public normal_behavior
      @   requires parts.length == 2;
      @   requires (\num_of int k; 0 <= k && k < 2; parts[k] > 0) == 1;
      @   ensures \result > 0;
      @*/
    public static int largerIsThePositiveOne(int[] parts) {
        return parts[0] > parts[1] ? parts[0] : parts[1];
    }
}
