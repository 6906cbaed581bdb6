public class HalfBuilt {
    public String name;

    //@ ensures true;
    public HalfBuilt() { name = ""; width(); }
    //@ ensures true;
    public HalfBuilt(int unused) { width(); name = ""; } //~ refuted|unproved
    //@ ensures true;
    public HalfBuilt(long unused) { name.length(); name = ""; } //~ refuted
    //@ ensures \result >= 0;
    public final /*@ pure @*/ int width() { return name.length(); }
}
