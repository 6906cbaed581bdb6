package lib;

/** It jams after three keys in one order. */
public class Lock {
    private String keys = "";

    //@ public normal_behavior ensures true;
    public /*@ pure @*/ Lock() {} // tested

    //@ public normal_behavior assignable \everything;
    public void press(int key) { keys += key + " "; } // tested

    //@ public normal_behavior ensures !\result;
    public /*@ pure @*/ boolean isJammed() { return keys.equals("4711 -815 4711 "); } // tested
}
