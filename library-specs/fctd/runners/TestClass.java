package fctd.runners;

/** A class of tests, as the framework's description finds it. Fixtures are in the order in which they run. */
public final class TestClass {
    /** The class that it is nested in, if that one's fixtures run around its own. */
    public final TestClass outer;
    /** The class itself, then those that it inherits from. */
    public final Member[] lineage;
    /** One test for each shape of signature. */
    public final Member[] shapes;
    public final Member[] beforeAll;
    public final Member[] beforeEach;
    public final Member[] afterEach;
    public final Member[] afterAll;
    /** The methods, then the fields, that bear one of the description's `members`. */
    public final Member[] members;
    public final Class<?> type;

    /** The one that {@link LifeCycle} runs the fixtures on. */
    public Object instance;
    /** That instance serves every test. */
    boolean isShared;

    TestClass(TestClass outer, Member[] lineage, Member[] shapes, Member[] beforeAll, Member[] beforeEach,
            Member[] afterEach, Member[] afterAll, Member[] members) {
        this.outer = outer;
        this.lineage = lineage;
        this.shapes = shapes;
        this.beforeAll = beforeAll;
        this.beforeEach = beforeEach;
        this.afterEach = afterEach;
        this.afterAll = afterAll;
        this.members = members;
        this.type = lineage[0].owner;
    }

    /** The nearest annotation of that name in the lineage, or null. */
    public Mark mark(String name) {
        for (Member owner : lineage) {
            Mark mark = owner.mark(name);
            if (mark != null) {
                return mark;
            }
        }
        return null;
    }

    public Member[] constructors() {
        return Mirror.members(type, "<init>");
    }

    /** Made with the constructor that has no parameters. */
    public Object create() {
        Member constructor = Member.method(type, "<init>", 0);
        if (constructor == null) {
            throw Mirror.unsupported("a test class whose constructor has parameters");
        }
        return constructor.invoke(outer == null ? null : outer.instance);
    }
}
