package lib;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Passes strings and arrays from one method to the next. */
public class Words {
    static String plain(String word) {
        return word.replaceAll("[-.]", "").replaceAll("\\s+", "");
    }

    static String consonants(String word) {
        String first = word.substring(0, 1);
        String rest = word.replaceAll("a", "").replaceAll("e", "");
        return first.equalsIgnoreCase("a") ? first + rest : rest;
    }

    public static String key(String word) {
        return consonants(plain(word));
    }

    public static int mix(byte[] bytes) {
        int hash = 7;
        for (byte each : bytes) {
            hash = hash * 31 ^ each;
        }
        return hash;
    }

    public static int mixText(String text) {
        return mix(text.getBytes(StandardCharsets.UTF_8));
    }

    public static int mixRest(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return mix(bytes);
    }
}
