package org.junit.jupiter.params.support;

/** None of its methods is modelled. */
public interface ParameterDeclarations {}
