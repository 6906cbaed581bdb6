package org.assertj.core.api;

import fctd.assertions.Values;
import fctd.runners.Mirror;

/** For any sequence of characters. */
public class StringAssert extends AbstractAssert<StringAssert, CharSequence> {
    public StringAssert(CharSequence actual) {
        super(actual, StringAssert.class);
    }

    private String text() {
        return present().toString();
    }

    public void isEmpty() {
        hasSize(0);
    }

    public void isNullOrEmpty() {
        assert actual == null || actual.length() == 0;
    }

    public StringAssert isNotEmpty() {
        return check(present().length() > 0);
    }

    public StringAssert hasSize(int size) {
        return check(present().length() == size);
    }

    public StringAssert isNotBlank() {
        return check(!text().isBlank());
    }

    private int countOf(CharSequence[] parts) {
        if (parts.length == 0) {
            throw Mirror.unsupported("a list of no parts");
        }
        int count = 0;
        for (CharSequence part : parts) {
            requireGiven(part);
            count += text().contains(part) ? 1 : 0;
        }
        return count;
    }

    public StringAssert contains(CharSequence... parts) {
        return check(countOf(parts) == parts.length);
    }

    public StringAssert doesNotContain(CharSequence... parts) {
        return check(countOf(parts) == 0);
    }

    public StringAssert startsWith(CharSequence start) {
        requireGiven(start);
        return check(text().startsWith(start.toString()));
    }

    public StringAssert doesNotStartWith(CharSequence start) {
        requireGiven(start);
        return check(!text().startsWith(start.toString()));
    }

    public StringAssert endsWith(CharSequence end) {
        requireGiven(end);
        return check(text().endsWith(end.toString()));
    }

    public StringAssert doesNotEndWith(CharSequence end) {
        requireGiven(end);
        return check(!text().endsWith(end.toString()));
    }

    public StringAssert isEqualToIgnoringCase(CharSequence other) {
        return check(actual == null || other == null ? actual == other : text().equalsIgnoreCase(other.toString()));
    }

    public StringAssert matches(CharSequence pattern) {
        requireGiven(pattern);
        return check(text().matches(pattern.toString()));
    }

    public StringAssert doesNotMatch(CharSequence pattern) {
        requireGiven(pattern);
        return check(actual == null ? Values.oneOf(true, false) : !text().matches(pattern.toString()));
    }
}
