package fctd.runners;

/** A method, a constructor or a field, or a class as the bearer of annotations. */
public final class Member {
    public final Class<?> owner;
    /** Even for a method or a constructor, odd for a field, and -1 for the class. */
    final int number;

    Member(Class<?> owner, int number) {
        this.owner = owner;
        this.number = number;
    }

    /** The first of that name with so many parameters, or null. */
    public static Member method(Class<?> type, String name, int count) {
        for (Member member : Mirror.members(type, name)) {
            if (!member.isField() && member.parameters().length == count) {
                return member;
            }
        }
        return null;
    }

    public String name() {
        return Mirror.name(owner, number);
    }

    public boolean isField() {
        return number % 2 == 1;
    }

    /** Takes a keyword, such as `static`. */
    public boolean is(String modifier) {
        return Mirror.has(owner, number, modifier);
    }

    /** Whether reflection may call this public method. javac gives a public subclass a copy of all others. */
    public boolean isReachable() {
        return !(is("static") || is("final")) || new Member(owner, -1).is("public");
    }

    public Class<?>[] parameters() {
        return Mirror.parameters(owner, number);
    }

    /** A field's, or that of a method's result. */
    public Class<?> type() {
        return Mirror.type(owner, number);
    }

    /** Calls it as reflection does. A field is read, and an inner class's constructor takes the outer instance. */
    public Object invoke(Object receiver, Object... arguments) {
        Class<?>[] types = isField() ? new Class<?>[0] : parameters();
        if (types.length != arguments.length) {
            throw Mirror.fail("`" + name() + "` gets the wrong number of arguments");
        }
        Object[] fitted = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            fitted[i] = fit(types[i], arguments[i]);
        }
        return Mirror.invoke(owner, number, receiver, fitted);
    }

    public void assign(Object receiver, Object value) {
        if (is("final")) {
            throw Mirror.unsupported("a final field that the framework sets");
        }
        Mirror.assign(owner, number, receiver, new Object[] {fit(type(), value)});
    }

    private Object fit(Class<?> type, Object value) {
        if (!Boxes.fits(type, value)) {
            throw Mirror.fail("a value for `" + name() + "` may not be of type `" + Mirror.simpleName(type) + "`");
        }
        return Mirror.isPrimitive(type) ? Boxes.cast(type, value) : value;
    }

    /** After each come those that it bears. */
    public Mark[] marks() {
        Mark[] marks = new Mark[Mirror.markCount(owner, number)];
        for (int i = 0; i < marks.length; i++) {
            marks[i] = new Mark(this, i);
        }
        return marks;
    }

    /** The first annotation of that qualified name, or null. */
    public Mark mark(String name) {
        for (int i = 0, count = Mirror.markCount(owner, number); i < count; i++) {
            if (Mirror.markIs(owner, number, i, name)) {
                return new Mark(this, i);
            }
        }
        return null;
    }
}
