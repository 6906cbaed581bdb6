package org.hamcrest.collection;

/** Only its static methods are modelled. */
public final class IsCollectionWithSize extends org.hamcrest.Matchers {
    private IsCollectionWithSize() {}
}
