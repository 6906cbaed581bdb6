package com.google.common.truth;

/** Its `assertThat` for an `Optional` is the one that later moved to `Truth`. */
public final class Truth8 extends Truth {}
