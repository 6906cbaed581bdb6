package fctd.runners;

/** A piece of a test's life cycle. */
public interface Action {
    void run() throws Throwable;
}
