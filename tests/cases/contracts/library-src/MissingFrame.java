// A callee with no assignable clause may write anything, but not the caller's locals.
public class MissingFrame {
    public int level;
    public int strokes;

    /*@ public normal_behavior
      @   ensures strokes == 0;
      @*/
    public void resetLoosely() {
        strokes = 0;
        level = 0;
    }

    /*@ public normal_behavior
      @   assignable strokes;
      @   ensures strokes == 0;
      @*/
    public void resetTightly() {
        strokes = 0;
    }

    /*@ public normal_behavior
      @   ensures level == \old(level);
      @*/
    public void levelSurvivesTightReset() {
        resetTightly();
    }

    /*@ public normal_behavior
      @   ensures \result == \old(level);
      @*/
    public int localSurvivesLooseReset() {
        int saved = level;
        resetLoosely();
        return saved;
    }

    /*@ public normal_behavior
      @   ensures level == \old(level);
      @*/
    public void levelSurvivesLooseReset() { //~ refuted
        resetLoosely();
    }

    /*@ public normal_behavior
      @   assignable strokes;
      @   ensures strokes == 0;
      @*/
    public void narrowFrameOverLooseReset() { //~ refuted
        resetLoosely();
    }
}
