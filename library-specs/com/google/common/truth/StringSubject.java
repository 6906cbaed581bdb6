package com.google.common.truth;

public class StringSubject extends ComparableSubject<String> {
    StringSubject(String actual) {
        super(actual);
    }

    private String text() {
        return (String) actual;
    }

    @Override
    public StringSubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    public void hasLength(int length) {
        if (length < 0) {
            throw new IllegalArgumentException();
        }
        assert text().length() == length;
    }

    public void isEmpty() {
        assert actual != null && text().isEmpty();
    }

    public void isNotEmpty() {
        assert actual != null && !text().isEmpty();
    }

    public void contains(CharSequence part) {
        assert actual != null && text().contains(part);
    }

    public void doesNotContain(CharSequence part) {
        assert actual != null && !text().contains(part);
    }

    public void startsWith(String start) {
        assert actual != null && text().startsWith(start);
    }

    public void endsWith(String end) {
        assert actual != null && text().endsWith(end);
    }

    public void matches(String pattern) {
        assert text().matches(pattern);
    }

    public void doesNotMatch(String pattern) {
        assert !text().matches(pattern);
    }

    public void matches(java.util.regex.Pattern pattern) {
        assert pattern.matcher(text()).matches();
    }

    public void doesNotMatch(java.util.regex.Pattern pattern) {
        assert !pattern.matcher(text()).matches();
    }
}
