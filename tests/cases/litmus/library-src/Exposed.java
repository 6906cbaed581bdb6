public class Exposed {
    private int stock;

    // Proved, with a warning that a client cannot see `stock`.
    //@ public normal_behavior ensures stock == 0;
    public void sellOut() { stock = 0; }
}
