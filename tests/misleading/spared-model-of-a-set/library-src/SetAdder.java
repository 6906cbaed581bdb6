import java.util.*;
public class SetAdder {
    //@ public normal_behavior requires \typeof(s) == HashSet.class; ensures !\result;
    public static boolean add(HashSet<String> s) { return s.add("x"); }
}
