package bank;

/** An account in cents, with a limit on its balance. */
public final class Account {
    public static final int LIMIT = 1_000_000_000;

    private int balance;

    public Account(int opening) {
        if (opening < 0 || opening > LIMIT) {
            throw new IllegalArgumentException();
        }
        balance = opening;
    }

    public int balance() {
        return balance;
    }

    public void deposit(int amount) {
        if (amount < 0 || amount > LIMIT - balance) {
            throw new IllegalArgumentException();
        }
        balance += amount;
    }

    public void withdraw(int amount) {
        if (amount > balance) {
            throw new IllegalStateException();
        }
        balance -= amount;
    }

    /** Two percent, rounded down. */
    public int interest() {
        return balance / 50;
    }

    public static int fee(int amount) {
        return amount >= 250_000 ? 0 : 30;
    }
}
