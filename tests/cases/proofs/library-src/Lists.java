import java.util.List;

public class Lists {
    //@ requires list.isModelled && list.size() > 0;
    public static void first(List<String> list) { String s = list.get(0); }
    //@ requires list.isModelled;
    public static void each(List<String> list) { for (String s : list) {} }
    //@ requires list.isModelled && list.size() == 0; signals_only UnsupportedOperationException, NullPointerException;
    public static void pollutes(java.util.Vector<String> list, Object o) { //~ refuted|unproved
        ((List) list).add(o);
        String s = list.get(0);
    }
}
