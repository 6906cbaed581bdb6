public class Operators {
    //@ requires minutes >= 0; ensures 0 <= \result < 60 && (minutes - \result) % 60 == 0;
    public static int pastTheHour(int minutes) { return minutes % 60; }
    //@ requires seats > 0 && turn >= 0; ensures 0 <= \result < seats;
    public static int seat(int turn, int seats) { return turn % seats; }
    //@ ensures \result >= 0;
    public static int anySign(int minutes) { return minutes % 60; } //~ refuted
    //@ ensures (\result ^ key) == plain;
    public static int mask(int plain, int key) { return plain ^ key; }
}
