// The locations in an assignable clause are fixed on entry, before any field is redirected.
public class FrameAtEntry {
    public int[] front = new int[1];
    public int[] back = new int[1];

    /*@ public normal_behavior
      @   requires front.length > 0;
      @   assignable front, front[*];
      @   ensures front == back;
      @*/
    public void markThenRedirect() {
        front[0] = 9;
        front = back;
    }

    /*@ public normal_behavior
      @   requires back.length > 0;
      @   assignable front, front[*];
      @   ensures front == back;
      @*/
    public void redirectThenMark() { //~ refuted
        front = back;
        front[0] = 9;
    }

    /*@ public normal_behavior
      @   requires front != back && front.length > 0 && back.length > 0;
      @   ensures back[0] == \old(back[0]);
      @*/
    public void backIsUntouched() {
        markThenRedirect();
    }

    /*@ public normal_behavior
      @   requires front.length > 0 && back.length > 0;
      @   ensures back[0] == \old(back[0]);
      @*/
    public void backIsUntouchedEvenIfShared() { //~ refuted
        markThenRedirect();
    }
}
