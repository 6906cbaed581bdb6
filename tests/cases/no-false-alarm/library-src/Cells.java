public class Cells { //= refuted
    record Cell(int row, int column) {}

    static final class Plain {
        int row;

        int row() {
            return row;
        }
    }

    static class Open {
        int row;

        int row() {
            return row;
        }
    }

    //@ requires cell.row() > 0;
    //@ ensures \result.row() == cell.column() && \result.column() > 0;
    static Cell mirrored(Cell cell) {
        return new Cell(cell.column(), cell.row());
    }

    //@ ensures \result.equals(cell);
    static Cell copy(Cell cell) {
        return new Cell(cell.row(), cell.column());
    }

    //@ ensures \result.equals(cell);
    static Cell noCopy(Cell cell) { //~ refuted
        return new Cell(cell.row(), 0);
    }

    //@ requires plain.row() > 0;
    //@ ensures \result > 0;
    static int unmarkedGetter(Plain plain) {
        return plain.row;
    }

    //@ requires open.row() > 0;
    //@ ensures \result > 0;
    static int openGetter(Open open) { //~ error: only pure methods
        return open.row;
    }
}
