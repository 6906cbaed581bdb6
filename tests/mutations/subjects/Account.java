public class Account {
    public int balance;
    public int limit;
    //@ public invariant 0 <= this.balance && this.balance <= this.limit;

    //@ public normal_behavior
    //@   requires other != this;
    //@   requires 0 <= amount && amount <= this.balance;
    //@   requires other.balance + amount <= other.limit;
    //@   assignable this.balance, other.balance;
    //@   ensures this.balance == \old(this.balance) - amount;
    //@   ensures other.balance == \old(other.balance) + amount;
    public void pay(Account other, int amount) {
        this.balance -= amount;
        other.balance += amount;
    }
}
