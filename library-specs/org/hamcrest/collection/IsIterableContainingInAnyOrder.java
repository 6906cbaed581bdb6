package org.hamcrest.collection;

/** Only its static methods are modelled. */
public final class IsIterableContainingInAnyOrder extends org.hamcrest.Matchers {
    private IsIterableContainingInAnyOrder() {}
}
