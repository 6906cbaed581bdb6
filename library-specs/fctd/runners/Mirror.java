package fctd.runners;

/** What runners need beyond Java. These are built into fctd. A class or a text that one is given must be known. */
public final class Mirror {
    private Mirror() {}

    /** The test fails. Like the next three, it never returns, so that `throw` may stand before it. */
    public static native Error fail(String why);

    /** The framework refuses the test's class, so its verdict is `error`. */
    public static native Error refuse(String why);

    public static native Error unsupported(String what);

    public static native Error skip(String why);

    /** Runs the action, hiding from javac what it may throw. */
    public static native void run(Action action);

    /** Gives the {@link Abort} that the action throws, or null. Any other exception fails the test at once. */
    public static native Throwable attempt(Action action);

    /** Gives the exception of that class which the action throws, or null. Any other goes on. */
    public static native Throwable caught(Class<?> type, Action action);

    /** Until the innermost `try` ends, an assertion that does not hold throws, if its failure may be of that class. */
    public static native void expect(Class<?> type);

    /** Whether a `try` inside the innermost {@link #attempt} would see an exception. */
    public static native boolean isWatched();

    /** Runs code that may count on other tests having run, so that its failure is `unproved`. */
    public static native void doubtfully(Action action);

    /** For a class, or `Class#method`. */
    public static native boolean isOnClassPath(String name);

    /** Null if there is none. */
    public static native Class<?> load(String binaryName);

    public static native Class<?> classOf(Object object);

    /** Whether the object is known to be of a class of the tests. */
    public static native boolean isOfTests(Object object);

    public static native boolean isInstance(Class<?> type, Object object);

    public static native boolean isSubclass(Class<?> type, Class<?> of);

    public static native boolean isPrimitive(Class<?> type);

    /** The class itself, unless it is primitive. */
    public static native Class<?> boxed(Class<?> type);

    public static native String simpleName(Class<?> type);

    public static native String className(Class<?> type);

    /** Null for a class that is no array's. */
    public static native Object emptyArray(Class<?> type);

    /** The box that the text spells, or null. */
    public static native Object parse(Class<?> type, String text);

    /** The methods and fields of that name, inherited ones too. `*` gives all, and `<init>` the constructors. */
    public static native Member[] members(Class<?> type, String name);

    public static native Member[] constants(Class<?> enumeration);

    // Texts, with no need of String's contracts, which a project may leave out.

    public static native boolean isSame(String one, String other);

    public static native char[] chars(String text);

    public static native String part(String text, int from, int to);

    /** A text of which nothing is known. */
    public static native String anyText();

    /** A choice of which nothing is known. */
    public static native boolean either();

    // Member and Mark say what these do.

    static native String name(Class<?> owner, int number);

    static native boolean has(Class<?> owner, int number, String modifier);

    static native Class<?>[] parameters(Class<?> owner, int number);

    static native Class<?> type(Class<?> owner, int number);

    static native Object invoke(Class<?> owner, int number, Object receiver, Object[] arguments);

    static native void assign(Class<?> owner, int number, Object receiver, Object[] value);

    static native int markCount(Class<?> owner, int number);

    static native boolean markIs(Class<?> owner, int number, int which, String name);

    static native boolean isBorne(Class<?> owner, int number, int which);

    static native String[] keys(Class<?> owner, int number, int which);

    static native Object[] values(Class<?> owner, int number, int which, String key);

    static native boolean namesTestClass(Class<?> owner, int number, int which, String key);

    static native String word(Class<?> owner, int number, int which, String key);
}
