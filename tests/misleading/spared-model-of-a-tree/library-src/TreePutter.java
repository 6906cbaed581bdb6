import java.util.*;
public class TreePutter {
    //@ requires \typeof(m) == TreeMap.class && m.comparator() == null;
    //@ requires m.size() == (isEmpty ? 0 : 1) && (isEmpty || m.keys[0] == "x");
    //@ ensures !\result;
    public static boolean put(TreeMap<String, String> m, boolean isEmpty) { m.put("x", "y"); return isEmpty; }
}
