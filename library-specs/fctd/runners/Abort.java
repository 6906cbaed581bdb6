package fctd.runners;

/** Marks an exception that gives up on a test without failing it. */
public interface Abort {}
