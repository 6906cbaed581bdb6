package org.hamcrest;

/** Descriptions only make the messages of failures, so the one that matchers get here keeps nothing. */
public interface Description {
    Description NONE = new Description() {};

    default Description appendText(String text) {
        return this;
    }

    default Description appendDescriptionOf(SelfDescribing value) {
        return this;
    }

    default Description appendValue(Object value) {
        return this;
    }
}
