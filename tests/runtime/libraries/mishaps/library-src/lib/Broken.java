package lib;

public class Broken {
    //@ public normal_behavior ensures \result == 1;
    public static int one() { return "one"; } // error resolution
}
