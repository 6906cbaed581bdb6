public class Algorithms {
    //@ requires (\forall int i, j; 0 <= i <= j < a.length; a[i] <= a[j]);
    //@ ensures \result >= 0 ==> \result < a.length && a[\result] == key;
    //@ ensures \result < 0 ==> (\forall int k; 0 <= k < a.length; a[k] != key);
    public static /*@ pure @*/ int binarySearch(int[] a, int key) {
        int low = 0, high = a.length - 1;
        //@ loop_invariant 0 <= low <= high + 1 <= a.length;
        //@ loop_invariant (\forall int k; 0 <= k < low; a[k] < key);
        //@ loop_invariant (\forall int k; high < k < a.length; a[k] > key);
        //@ decreases high - low;
        while (low <= high) {
            int mid = (low + high) >>> 1;
            if (a[mid] == key) return mid;
            if (a[mid] < key) low = mid + 1; else high = mid - 1;
        }
        return -1;
    }
    //@ assignable a[*]; ensures (\forall int p, q; 0 <= p < q < a.length; a[p] <= a[q]);
    public static void bubbleSort(int[] a) {
        //@ loop_invariant -1 <= end < a.length;
        //@ loop_invariant (\forall int p, q; 0 <= p < q < a.length && end < q; a[p] <= a[q]);
        for (int end = a.length - 1; end > 0; end--) {
            //@ loop_invariant 0 <= j <= end && (\forall int k; 0 <= k < j; a[k] <= a[j]);
            //@ loop_invariant (\forall int p, q; 0 <= p < q < a.length && end < q; a[p] <= a[q]);
            for (int j = 0; j < end; j++) {
                if (a[j] > a[j + 1]) { int t = a[j]; a[j] = a[j + 1]; a[j + 1] = t; }
            }
        }
    }
    //@ requires a.length > 0; ensures \result == (\max int k; 0 <= k < a.length; a[k]);
    public static int max(int[] a) {
        int best = a[0];
        //@ loop_invariant 1 <= i <= a.length && best == (\max int k; 0 <= k < i; a[k]);
        for (int i = 1; i < a.length; i++) { best = Math.max(best, a[i]); }
        return best;
    }
    //@ requires a >= 0 && b >= 0; ensures \result == (b == 0 ? a : euclid(b, a % b)); measured_by b;
    //@ public static pure model int euclid(int a, int b);

    //@ requires a >= 0 && b >= 0; ensures \result == euclid(a, b);
    public static int gcd(int a, int b) {
        //@ loop_invariant a >= 0 && b >= 0 && euclid(a, b) == \old(euclid(a, b));
        //@ decreases b;
        while (b != 0) { int r = a % b; a = b; b = r; }
        return a;
    }
    //@ requires 0 <= n <= 1000000; ensures \result * \result <= n < (\result + 1) * (\result + 1);
    public static int root(int n) { //~ proved|limit
        int r = 0;
        //@ loop_invariant 0 <= r <= 1000 && r * r <= n;
        while ((r + 1) * (r + 1) <= n) { r++; }
        return r;
    }
    //@ ensures \fresh(\result) && \result.length == a.length;
    //@ ensures (\forall int k; 0 <= k < a.length; \result[k] == a[k]);
    public static /*@ pure @*/ int[] copy(int[] a) {
        int[] b = new int[a.length];
        //@ loop_invariant (\forall int k; 0 <= k < i; b[k] == a[k]);
        for (int i = 0; i < a.length; i++) { b[i] = a[i]; }
        return b;
    }
    //@ ensures \result == (\forall int k; 0 <= k < s.length(); s.charAt(k) != ' ');
    public static boolean isOneWord(String s) {
        //@ loop_invariant (\forall int k; 0 <= k < i; s.charAt(k) != ' ');
        for (int i = 0; i < s.length(); i++) { if (s.charAt(i) == ' ') return false; }
        return true;
    }
}
