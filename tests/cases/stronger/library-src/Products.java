/** Remainders, products and bits of unknowns. */
public class Products {
    //@ requires 0 <= at < size && 0 <= a < b < size <= 1000000;
    //@ ensures \result;
    static boolean slotsDiffer(int at, int a, int b, int size) {
        return (at + a) % size != (at + b) % size;
    }

    //@ requires 0 <= at < size && 0 <= a < b <= size <= 1000000;
    //@ ensures \result;
    static boolean slotsMeet(int at, int a, int b, int size) { //~ refuted
        return (at + a) % size != (at + b) % size;
    }

    //@ requires 0 <= row < rows <= 1000 && 0 <= column < columns <= 1000 && cells.length == rows * columns;
    static int cell(int[] cells, int rows, int columns, int row, int column) {
        return cells[row * columns + column];
    }

    //@ requires 0 <= row < rows <= 1000 && 0 <= column <= columns <= 1000 && cells.length == rows * columns;
    static int pastTheRow(int[] cells, int rows, int columns, int row, int column) { //~ refuted
        return cells[row * columns + column];
    }

    //@ requires a > 0 && b > 0;
    //@ ensures \result > 0 && a % \result == 0 && b % \result == 0;
    static int commonDivisor(int a, int b) {
        int x = a, y = b;
        //@ loop_invariant x > 0 && y > 0;
        //@ loop_invariant (\forall int d; d > 0 && x % d == 0 && y % d == 0; a % d == 0 && b % d == 0);
        //@ decreases x + y;
        while (x != y) {
            if (x > y) x -= y;
            else y -= x;
        }
        return x;
    }

    //@ requires a > 0 && b > 0;
    //@ ensures a % \result == 0;
    static int noDivisor(int a, int b) { //~ refuted
        return a % b + 1;
    }

    //@ requires (\forall int k; 0 <= k < digits.length; 0 <= digits[k] < 16) && digits.length > 1;
    //@ ensures \result == 16 * digits[0] + digits[1];
    static int joined(int[] digits) {
        return digits[0] << 4 | digits[1];
    }

    //@ requires (\forall int k; 0 <= k < digits.length; 0 <= digits[k] <= 16) && digits.length > 1;
    //@ ensures \result == 16 * digits[0] + digits[1];
    static int overlapping(int[] digits) { //~ refuted
        return digits[0] << 4 | digits[1];
    }
}
