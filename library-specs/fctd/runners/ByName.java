package fctd.runners;

/** The life cycle of a project's own framework in the style of JUnit 3. */
public class ByName extends Runner {
    public ByName(TestClass type) {
        super(type);
    }

    @Override
    protected void run() throws Throwable {
        Member base = type.lineage[type.lineage.length - 1];
        for (Member method : new Member[] {method("runTest", 0), method("runBare", 0), method("run", 1)}) {
            if (method != null && method.owner != base.owner) {
                throw Mirror.unsupported("overriding `" + method.name() + "`");
            }
        }
        Object instance = create(type.type, test.name());
        for (Member fixture : type.beforeEach) {
            fixture.invoke(instance);
        }
        callTest(instance);
        for (Member fixture : type.afterEach) {
            fixture.invoke(instance);
        }
    }

    private Member method(String name, int count) {
        return Member.method(type.type, name, count);
    }

    /** Null if the class has no such public constructor. */
    static Member constructor(Class<?> type, boolean takesName) {
        for (Member constructor : Mirror.members(type, "<init>")) {
            Class<?>[] parameters = constructor.parameters();
            boolean fits = takesName ? parameters.length == 1 && parameters[0] == String.class : parameters.length == 0;
            if (fits && constructor.is("public")) {
                return constructor;
            }
        }
        return null;
    }

    private Object create(Class<?> owner, String name) {
        Member named = constructor(owner, true);
        if (named != null) {
            return named.invoke(null, name);
        }
        Object instance = type.create();
        Member setter = method("setName", 1);
        if (setter != null) {
            setter.invoke(instance, name);
        }
        return instance;
    }
}
