package lib;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps its state in collections of its own. */
public class Register {
    private final List<String> names = new ArrayList<>();
    private final Map<String, String> values = new HashMap<>();

    public void enrol(String name) {
        names.add(name);
    }

    public int count() {
        return names.size();
    }

    public String first() {
        return names.isEmpty() ? null : names.get(0);
    }

    public boolean hasBlank() {
        for (String name : names) {
            if (name == null) {
                return true;
            }
        }
        return false;
    }

    public void set(String key, String value) {
        values.put(key, value);
    }

    public String get(String key) {
        return values.get(key);
    }
}
