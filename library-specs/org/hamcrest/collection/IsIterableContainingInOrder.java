package org.hamcrest.collection;

/** Only its static methods are modelled. */
public final class IsIterableContainingInOrder extends org.hamcrest.Matchers {
    private IsIterableContainingInOrder() {}
}
