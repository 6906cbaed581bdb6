public final class Meter {
    //@ public normal_behavior ensures true;
    public static /*@ pure @*/ long free(Runtime runtime) { return runtime.freeMemory(); }

    //@ public normal_behavior ensures \result == free(runtime);
    public static /*@ pure @*/ long read(Runtime runtime) { return free(runtime); }
}
