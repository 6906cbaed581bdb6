// Updating a boxed integer unboxes it and makes another box; boxes are compared by identity.
public class BoxedUpdate {
    /*@ public normal_behavior
      @   requires start < 1000;
      @   ensures \result == 3;
      @*/
    public static int earlierBoxKeepsItsValue(int start) {
        Integer score = start;
        Integer earlier = score;
        score++;
        score += 2;
        return score - earlier;
    }

    /*@ public normal_behavior
      @   requires start < 1000;
      @   ensures \result == start + 1;
      @*/
    public static int earlierBoxFollows(int start) { //~ refuted
        Integer score = start;
        Integer earlier = score;
        score++;
        return earlier;
    }

    /*@ public normal_behavior
      @   ensures \result;
      @*/
    public static boolean equalValuesShareABox(int value) { //~ unproved
        Integer left = value;
        Integer right = value;
        return left == right;
    }

    /*@ public normal_behavior
      @   ensures true;
      @*/
    public static int unboxingNeverThrows(/*@ nullable @*/ Integer score) { //~ refuted
        return score;
    }
}
