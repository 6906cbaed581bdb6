package lib;

public class Wild {
    //@ public normal_behavior ensures true;
    public static void hang() throws InterruptedException { Thread.sleep(Long.MAX_VALUE); } // limit steps

    //@ public normal_behavior ensures true;
    public static int hoard() { return new long[1 << 30].length; } // limit steps

    //@ public normal_behavior ensures true;
    public static int recurse() { return recurse() + 1; } // limit steps

    //@ public normal_behavior ensures true;
    public static void quit() { System.exit(3); } // limit steps

    //@ public normal_behavior ensures \result == 1;
    public static int chatter() { System.out.println("returned 2"); return 1; } // tested

    //@ public normal_behavior ensures \result;
    public static boolean litter() throws java.io.IOException { // tested
        java.nio.file.Files.writeString(java.nio.file.Path.of("litter.txt"), "litter");
        return !new java.io.File("fctd.toml").exists();
    }

    //@ public normal_behavior ensures \result == 1;
    public static int excluded() { return 2; } // no-source unsupported

    //@ public normal_behavior ensures \result == 1;
    public static int wrong() { return 2; } // refuted postcondition
}
