package lib;

/** The test shares its name with helpers. */
class Half2Test {
    void half(int a) {}
    @org.junit.jupiter.api.Test void half() { Half.of(4); }
    void half(String a) {}
}
