package com.google.common.truth;

public final class BooleanSubject extends Subject {
    BooleanSubject(Boolean actual) {
        super(actual);
    }

    @Override
    public BooleanSubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    public void isTrue() {
        assert (Boolean) present();
    }

    public void isFalse() {
        assert !(Boolean) present();
    }
}
