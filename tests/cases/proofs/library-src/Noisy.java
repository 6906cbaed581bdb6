public class Noisy {
    static { Versions.shared = 9; }

    static void touch() {}
}
