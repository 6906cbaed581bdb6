// Control runs on from one label into the next, including into and out of a default in the middle.
public class SwitchFallsThrough {
    /*@ public normal_behavior
      @   ensures grade == 5 ==> \result == 111;
      @   ensures grade == 6 ==> \result == 100;
      @   ensures grade == 7 ==> \result == 1000;
      @   ensures grade < 5 || grade > 7 ==> \result == 110;
      @*/
    public static int fee(int grade) {
        int due = 0;
        switch (grade) {
            case 5:
                due += 1;
            default:
                due += 10;
            case 6:
                due += 100;
                break;
            case 7:
                due += 1000;
        }
        return due;
    }

    /*@ public normal_behavior
      @   requires grade == 5;
      @   ensures \result == 0;
      @*/
    public static int emptyLabelDoesNothing(int grade) { //~ refuted
        int due = 0;
        switch (grade) {
            case 5:
            default:
                due = 10;
        }
        return due;
    }

    /*@ public normal_behavior
      @   ensures \result == (grade == 5 || grade == 6 ? 1 : 10);
      @*/
    public static int arrowsDoNotFallThrough(int grade) {
        int due = 0;
        switch (grade) {
            case 5, 6 -> due += 1;
            default -> due += 10;
        }
        return due;
    }
}
