package fctd.runners;

/** JUnit 4's runner that makes an instance for each row of a `@Parameters` method. */
public class Parameterized extends JUnit4 {
    private static final String FIELD = "org.junit.runners.Parameterized.Parameter";

    private final Bag<Object[]> rows = new Bag<>();
    private String pattern;
    private int fields;

    public Parameterized(TestClass type) {
        super(type);
    }

    @Override
    boolean hasRows() {
        return true;
    }

    @Override
    void load() {
        Member source = null;
        for (Member member : type.members) {
            Mark mark = member.mark("org.junit.runners.Parameterized.Parameters");
            if (source == null && mark != null && member.is("public") && member.is("static")) {
                source = member;
                pattern = mark.text("name", null);
            }
            fields += member.mark(FIELD) == null ? 0 : 1;
        }
        if (source == null) {
            throw refuse("it must have a public static `@Parameters` method");
        } else if (constructor().parameters().length > 0 && fields > 0) {
            throw refuse("its constructor must have no parameters");
        }
        Object all = source.invoke(null);
        if (!(all instanceof Iterable || all instanceof Object[])) {
            throw Mirror.fail("`" + source.name() + "` must give an `Iterable` or an array of objects");
        }
        Elements.each(all, it -> rows.add(it instanceof Object[] row ? row : new Object[] {it}));
        if (pattern != null) {
            Words.checkPattern(pattern, "{index}");
            showArguments();
        }
    }

    /** The names of all the rows are made before any runs. */
    private void showArguments() {
        for (int at = 0; at < rows.size(); at++) {
            Object[] row = rows.get(at);
            for (int i = 0; i < row.length; i++) {
                if (Mirror.isOfTests(row[i]) && Words.indexOf(pattern, "{" + i + "}", 0) >= 0) {
                    row[i].toString();
                }
            }
        }
    }

    @Override
    void runRows() {
        for (int at = 0; at < rows.size(); at++) {
            int index = at;
            runOn(() -> create(rows.get(index)),
                    () -> test.name() + "[" + (pattern == null ? "" + index : Mirror.anyText()) + "]");
        }
    }

    private Object create(Object[] row) {
        if (fields == 0) {
            return constructor().invoke(null, row);
        } else if (fields != row.length) {
            throw Mirror.fail("a row must have one value for each `@Parameter` field");
        }
        Object instance = constructor().invoke(null);
        boolean[] isSet = new boolean[fields];
        for (Member member : type.members) {
            Mark mark = member.mark(FIELD);
            if (mark != null) {
                int index = mark.number("value", 0);
                if (index < 0 || index >= fields || isSet[index] || !member.is("public")) {
                    throw refuse("its `@Parameter` fields must be public, and numbered from 0");
                }
                isSet[index] = true;
                member.assign(instance, row[index]);
            }
        }
        return instance;
    }
}
