package fctd.runners;

/** An annotation. Only the arguments that are written are known, and not the defaults. */
public final class Mark {
    private final Member member;
    private final int which;

    Mark(Member member, int which) {
        this.member = member;
        this.which = which;
    }

    /** Takes a qualified name, or the start of one and `*`. */
    public boolean is(String name) {
        return Mirror.markIs(member.owner, member.number, which, name);
    }

    /** Whether it stands on another annotation. */
    public boolean isBorne() {
        return Mirror.isBorne(member.owner, member.number, which);
    }

    public String[] keys() {
        return Mirror.keys(member.owner, member.number, which);
    }

    /** None, one, or an array's. */
    public Object[] values(String key) {
        return Mirror.values(member.owner, member.number, which, key);
    }

    public Object value(String key, Object otherwise) {
        Object[] values = values(key);
        return values.length == 0 ? otherwise : values[0];
    }

    public String text(String key, String otherwise) {
        return (String) value(key, otherwise);
    }

    public int number(String key, int otherwise) {
        return (Integer) Boxes.cast(int.class, value(key, otherwise));
    }

    public boolean flag(String key, boolean otherwise) {
        return (Boolean) value(key, otherwise);
    }

    /** The name of an enum's constant. */
    public String word(String key, String otherwise) {
        String word = Mirror.word(member.owner, member.number, which, key);
        return word == null ? otherwise : word;
    }

    /** Whether the argument is a class of the tests. Any other may be in a jar that is not at hand. */
    public boolean namesTestClass(String key) {
        return Mirror.namesTestClass(member.owner, member.number, which, key);
    }

    /** Any other argument makes the test `unsupported`. */
    public void allowOnly(String... known) {
        for (String key : keys()) {
            if (!Words.isAmong(key, known)) {
                throw Mirror.unsupported("the annotation argument `" + key + "`");
            }
        }
    }
}
