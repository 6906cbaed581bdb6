public class RelayBase {
    //@ public behavior
    //@   signals_only Throwable;
    public void run(Runnable action) {
        action.run();
    }
}
