import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

/** What came after JUnit 5.9, which is the judge of tests/frameworks. */
class NewestJupiterTest {
    enum Size { S, M, L, XL }

    static final List<String> WORDS = List.of("a", "bb");
    static final Supplier<Stream<Arguments>> sums = () -> Stream.of(Arguments.argumentSet("small", 1, 2, 3));

    @ParameterizedTest
    @FieldSource("WORDS")
    void fieldSource(String word) {
        assertTrue(word.length() < 3);
    }

    @ParameterizedTest
    @FieldSource("WORDS")
    void fieldSourceWrong(String word) { //~ contradicted
        assertTrue(word.length() < 2);
    }

    @ParameterizedTest
    @FieldSource
    void sums(int one, int other, int sum) {
        assertEquals(sum, one + other);
    }

    @ParameterizedTest
    @EnumSource(from = "M", to = "L")
    void range(Size size) {
        assertTrue(size == Size.M || size == Size.L);
    }

    @ParameterizedTest
    @EnumSource(from = "M")
    void rangeWrong(Size size) { //~ contradicted
        assertTrue(size == Size.M || size == Size.L);
    }

    @Nested
    @ParameterizedClass
    @ValueSource(ints = {2, 4})
    class ByField {
        @Parameter
        int number;

        @Test
        void even() {
            assertEquals(0, number % 2);
        }

        @Test
        void small() { //~ contradicted
            assertTrue(number < 4);
        }
    }

    @Nested
    @ParameterizedClass
    @CsvSource({"a, 1", "bb, 2"})
    class ByConstructor {
        private final int missing;

        ByConstructor(String word, int length) {
            missing = length - word.length();
        }

        @Test
        void fits() {
            assertEquals(0, missing);
        }
    }
}
