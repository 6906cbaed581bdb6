// An override answers to the inherited cases as well as its own, and a caller may meet any override.
public class InheritedContract {
    public static class Meter {
        /*@ public normal_behavior
          @   requires raw >= 0;
          @   ensures \result >= 0;
          @*/
        public /*@ pure @*/ int show(int raw) {
            return raw;
        }
    }

    public static class Capped extends Meter {
        /*@ also
          @ public normal_behavior
          @   requires raw > 50;
          @   ensures \result == 50;
          @*/
        public /*@ pure @*/ int show(int raw) {
            return raw > 50 ? 50 : raw;
        }
    }

    public static class Offset extends Meter {
        /*@ also
          @ public normal_behavior
          @   requires raw >= 10;
          @   ensures \result == raw - 10;
          @*/
        public /*@ pure @*/ int show(int raw) { //~ refuted
            return raw - 10;
        }
    }

    /*@ public normal_behavior
      @   ensures \result == 70;
      @*/
    public static int everyMeterEchoes(Meter meter) { //~ unproved
        return meter.show(70);
    }
}
