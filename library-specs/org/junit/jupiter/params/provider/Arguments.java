package org.junit.jupiter.params.provider;

import fctd.runners.Mirror;
import fctd.runners.Words;

public interface Arguments {
    Object[] get();

    static Arguments of(Object... values) {
        if (values == null) {
            throw Mirror.fail("the array of a row's values is null");
        }
        return () -> values;
    }

    static Arguments arguments(Object... values) {
        return of(values);
    }

    static ArgumentSet argumentSet(String name, Object... values) {
        return new ArgumentSet(Words.requireName(name), of(values));
    }

    final class ArgumentSet implements Arguments {
        private final String name;
        private final Arguments values;

        private ArgumentSet(String name, Arguments values) {
            this.name = name;
            this.values = values;
        }

        public String getName() {
            return name;
        }

        @Override
        public Object[] get() {
            return values.get();
        }
    }
}
