public class Outsider {
    //@ ensures it.size == \old(it.size);
    public static void writesBehindModel(Open it) { it.count++; } //~ unproved
}
