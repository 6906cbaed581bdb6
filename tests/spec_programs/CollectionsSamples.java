import java.util.*;

/** Enum sets and maps, which need a class that the random operands seldom hit. See {@code Samples}. */
public final class CollectionsSamples {
    private CollectionsSamples() { }

    enum Suit { CLUBS, DIAMONDS { }, HEARTS, SPADES }

    public static Enum<?> suit(int index) { return Suit.values()[index & 3]; }
    public static Class<?> suitClass() { return Suit.class; }
    public static EnumSet<?> suits(int from) { return EnumSet.range(Suit.values()[from & 3], Suit.SPADES); }

    public static EnumMap<?, Object> bySuit(Object a, Object b) {
        EnumMap<Suit, Object> map = new EnumMap<>(Suit.class);
        map.put(Suit.HEARTS, a);
        map.put(Suit.DIAMONDS, b);
        return map;
    }
}
