public class Groups {
    public static class Counter {
        //@ public model int size;
        //@ assignable size;
        public void bump() {}
    }
    public static class Wide extends Counter {
        public int extra; //@ in size;
        public void bump() { extra++; }
    }

    //@ ensures w.extra == \old(w.extra);
    public static void throughAlias(Counter c, Wide w) { c.bump(); } //~ unproved
}
