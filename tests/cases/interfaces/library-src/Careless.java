import java.util.List;
import java.util.Map;

public class Careless { //= partial|refuted
    //@ ensures true;
    public static void first(List<String> names) { //~ refuted|unproved
        names.get(0);
    }

    //@ ensures true;
    public static void append(List<String> names) { //~ unproved
        names.add("a");
    }

    //@ requires Map.isModifiable(table);
    //@ ensures table.size() == \old(table.size()) + 1;
    public static void file(Map<String, String> table) { //~ refuted|unproved|limit
        table.put("a", "a");
    }
}
