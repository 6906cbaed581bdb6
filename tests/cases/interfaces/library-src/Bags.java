import java.util.List;
import java.util.Map;

public class Bags {
    //@ ensures \result == names.size();
    public static /*@ pure @*/ int count(List<String> names) {
        return names.size();
    }

    //@ requires !names.isEmpty();
    //@ ensures \result == names.get(0);
    public static /*@ pure nullable @*/ Object first(List<?> names) {
        return names.get(0);
    }

    //@ requires List.isModifiable(names);
    //@ assignable names.items, names.changes;
    //@ ensures names.items == \old(names.items).add(name);
    public static void append(List<String> names, String name) {
        names.add(name);
    }

    //@ requires Map.isModifiable(table) && table.isEmpty();
    //@ assignable table.keys, table.values, table.changes, table.layout;
    //@ ensures table.size() == 1;
    public static void file(Map<String, String> table, String name) {
        table.put(name, name);
    }
}
