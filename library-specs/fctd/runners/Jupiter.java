package fctd.runners;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.TestInfo;

/** What JUnit 5 tells a test about itself. */
final class Jupiter implements TestInfo {
    /** Both are null outside a test. */
    private final TestClass type;
    private final Member test;
    private final boolean isSingle;

    private Jupiter(TestClass type, Member test, boolean isSingle) {
        this.type = type;
        this.test = test;
        this.isSingle = isSingle;
    }

    static TestInfo info() {
        return new Jupiter(null, null, false);
    }

    static TestInfo info(TestClass type, Member test, boolean isSingle) {
        return new Jupiter(type, test, isSingle);
    }

    static RepetitionInfo repetition(int current, int total) {
        return new RepetitionInfo() {
            @Override
            public int getCurrentRepetition() {
                return current;
            }

            @Override
            public int getTotalRepetitions() {
                return total;
            }
        };
    }

    @Override
    public String getDisplayName() {
        if (!isSingle) {
            return Mirror.anyText();
        }
        Mark given = test.mark("org.junit.jupiter.api.DisplayName");
        String name = given == null ? "" : Words.trim(given.text("value", ""));
        if (Words.length(name) > 0) {
            return name;
        }
        for (TestClass level = type; level != null; level = level.outer) {
            if (level.mark("org.junit.jupiter.api.DisplayNameGeneration") != null
                    || level.mark("org.junit.jupiter.api.IndicativeSentencesGeneration") != null) {
                return Mirror.anyText();
            }
        }
        Class<?>[] parameters = test.parameters();
        for (int i = 0; i < parameters.length; i++) {
            name += (i == 0 ? "" : ", ") + Mirror.simpleName(parameters[i]);
        }
        return test.name() + "(" + name + ")";
    }

    @Override
    public Set<String> getTags() {
        Set<String> tags = new LinkedHashSet<>();
        addTags(known().test, tags);
        for (TestClass level = type; level != null; level = level.outer) {
            for (Member owner : level.lineage) {
                addTags(owner, tags);
            }
        }
        return tags;
    }

    private static void addTags(Member member, Set<String> tags) {
        for (Mark mark : member.marks()) {
            if (mark.is("org.junit.jupiter.api.Tag") || mark.is("org.junit.jupiter.api.Tags")) {
                String tag = Words.trim(mark.text("value", ""));
                boolean isValid = Words.length(tag) > 0;
                for (char unit : Mirror.chars(tag)) {
                    isValid &= ' ' < unit && unit < 127 && ",()&|!".indexOf(unit) < 0;
                }
                if (!isValid) {
                    throw Mirror.unsupported("the tag `" + tag + "`");
                }
                tags.add(tag);
            }
        }
    }

    @Override
    public Optional<Class<?>> getTestClass() {
        return Optional.of(known().type.type);
    }

    private Jupiter known() {
        if (test == null) {
            throw Mirror.unsupported("this use of `TestInfo` outside a test");
        }
        return this;
    }
}
