package org.junit.jupiter.params.provider;

import fctd.runners.Mirror;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.support.ParameterDeclarations;

public interface ArgumentsProvider {
    default Stream<? extends Arguments> provideArguments(ExtensionContext context) throws Exception {
        throw Mirror.fail("a provider of rows must override `provideArguments`");
    }

    default Stream<? extends Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context)
            throws Exception {
        return provideArguments(context);
    }
}
