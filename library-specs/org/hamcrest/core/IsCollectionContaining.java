package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsCollectionContaining extends org.hamcrest.CoreMatchers {
    private IsCollectionContaining() {}
}
