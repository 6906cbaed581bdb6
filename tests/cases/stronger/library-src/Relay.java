import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

public class Relay extends RelayBase {
    public static Optional<Object> wrapped(Supplier<Object> supplier) {
        Supplier<Object> checked = Objects.requireNonNull(supplier);
        Object value = checked.get();
        return Optional.ofNullable(value);
    }

    public static Optional<Object> refusesNull(Supplier<Object> supplier) {
        return Optional.of(Objects.requireNonNull(supplier).get());
    }

    public void virtually(Runnable action) {
        Relay self = this;
        self.run(action);
    }

    public void directly(Runnable action) {
        super.run(action);
    }
}
