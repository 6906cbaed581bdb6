package org.junit.jupiter.api.extension;

/** None of its methods is modelled. */
public interface ExtensionContext {}
