public final class Drafts {
    public static StringBuilder start(Runnable hook) {
        StringBuilder draft = new StringBuilder("b");
        hook.run();
        return draft;
    }
}
