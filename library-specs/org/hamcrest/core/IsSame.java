package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsSame extends org.hamcrest.CoreMatchers {
    private IsSame() {}
}
