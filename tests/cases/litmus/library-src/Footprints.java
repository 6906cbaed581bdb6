public class Footprints {
    public int red, green, blue;

    //@ assignable \set_union(\locset(red), \locset(green));
    public void union() { red = green = 0; }
    //@ assignable \intersect(\locset(red, green), \locset(green, blue));
    public void common() { green = 0; }
    //@ assignable \set_minus(\locset(red, green), \locset(green));
    public void removed() { green = 0; } //~ refuted
}
