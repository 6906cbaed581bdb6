public class NeverSet {
    private String label;

    public NeverSet() {} //~ refuted: label
    //@ ensures true;
    public NeverSet(String label) { this.label = label; }
    //@ ensures \result >= 0;
    public int width() { return label.length(); }
}
