package fctd.runners;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** The rows of a parameterised test or class in JUnit 5. */
final class Sources {
    private static final String PACKAGE = "org.junit.jupiter.params.provider.";

    private final TestClass type;
    /** The test or the class whose annotations give the rows. */
    private final Member bearer;
    private final Class<?>[] parameters;
    private Elements.Sink<Object[]> sink;
    private int count;

    Sources(TestClass type, Member bearer, Class<?>[] parameters) {
        this.type = type;
        this.bearer = bearer;
        this.parameters = parameters;
    }

    /** The class in the lineage that has the annotation, if no other has a source. */
    static Member bearer(TestClass type, String name) {
        Member found = null;
        for (Member owner : type.lineage) {
            if (found == null && owner.mark(name) != null) {
                found = owner;
            } else if (owner.mark(PACKAGE + "*") != null) {
                throw Mirror.unsupported("sources of rows in several classes of one hierarchy");
            }
        }
        return found;
    }

    /** Gives the number of rows. */
    int each(Elements.Sink<Object[]> sink) {
        this.sink = sink;
        for (Mark mark : bearer.marks()) {
            if (mark.is(PACKAGE + "*")) {
                read(mark);
            }
        }
        return count;
    }

    private void add(Object[] row) {
        count++;
        sink.accept(row);
    }

    private void addValue(Object value) {
        add(new Object[] {value});
    }

    private void read(Mark mark) {
        if (mark.is(PACKAGE + "ValueSource")) {
            values(mark);
        } else if (mark.is(PACKAGE + "CsvSource")) {
            new Csv(mark).each(this::add);
        } else if (mark.is(PACKAGE + "EnumSource")) {
            constants(mark);
        } else if (mark.is(PACKAGE + "MethodSource") || mark.is(PACKAGE + "FieldSource")) {
            Object[] names = mark.values("value");
            for (Object name : names.length == 0 ? new Object[] {""} : names) {
                Elements.each(named((String) name, mark.is(PACKAGE + "FieldSource")), this::addElement);
            }
        } else if (mark.is(PACKAGE + "ArgumentsSource")) {
            Elements.each(provided((Class<?>) mark.value("value", null)), it -> add(((Arguments) it).get()));
        }
        if (mark.is(PACKAGE + "NullSource") || mark.is(PACKAGE + "NullAndEmptySource")) {
            first();
            addValue(null);
        }
        if (mark.is(PACKAGE + "EmptySource") || mark.is(PACKAGE + "NullAndEmptySource")) {
            addValue(empty(first()));
        }
    }

    private Class<?> first() {
        if (parameters.length == 0) {
            throw Mirror.fail("this source of rows needs a parameter");
        }
        return parameters[0];
    }

    private static Object empty(Class<?> type) {
        if (type == String.class) {
            return "";
        } else if (type == List.class) {
            return Collections.emptyList();
        } else if (type == Set.class) {
            return Collections.emptySet();
        } else if (type == Map.class) {
            return Collections.emptyMap();
        }
        Object array = Mirror.emptyArray(type);
        if (array == null) {
            throw Mirror.unsupported("`@EmptySource` for `" + Mirror.simpleName(type) + "`");
        }
        return array;
    }

    private void values(Mark mark) {
        String[] keys = {"bytes", "shorts", "chars", "ints", "longs", "floats", "doubles"};
        Class<?>[] types = {byte.class, short.class, char.class, int.class, long.class, float.class, double.class};
        int lists = 0;
        for (String key : mark.keys()) {
            lists += mark.values(key).length > 0 ? 1 : 0;
        }
        if (lists != 1) {
            throw Mirror.fail("`@ValueSource` must have exactly one list of values");
        }
        for (String key : mark.keys()) {
            Class<?> declared = null;
            for (int i = 0; i < keys.length; i++) {
                declared = Mirror.isSame(key, keys[i]) ? types[i] : declared;
            }
            for (Object value : mark.values(key)) {
                addValue(declared == null ? value : Boxes.cast(declared, value));
            }
        }
    }

    private void constants(Mark mark) {
        mark.allowOnly("value", "names", "mode", "from", "to");
        Class<?> named = (Class<?>) mark.value("value", null);
        Member[] all = Mirror.constants(named == null ? first() : named);
        int from = position(all, mark.text("from", ""), 0);
        int to = position(all, mark.text("to", ""), all.length - 1);
        Object[] names = mark.values("names");
        String mode = mark.word("mode", "INCLUDE");
        boolean isByName = Mirror.isSame(mode, "INCLUDE") || Mirror.isSame(mode, "EXCLUDE");
        for (int i = 0; i < names.length; i++) {
            int at = isByName ? position(all, (String) names[i], -1) : from;
            boolean isValid = from <= at && at <= to;
            for (int j = 0; j < i; j++) {
                isValid &= !Mirror.isSame((String) names[i], (String) names[j]);
            }
            if (!isValid) {
                throw Mirror.fail("`@EnumSource` names a constant twice, or one that it does not have");
            }
        }
        for (int i = from; i <= to; i++) {
            int fitting = 0;
            for (Object name : names) {
                String own = all[i].name();
                fitting += (isByName ? Mirror.isSame(own, (String) name) : own.matches((String) name)) ? 1 : 0;
            }
            boolean isExcluding = Mirror.isSame(mode, "EXCLUDE") || Mirror.isSame(mode, "MATCH_NONE");
            boolean isChosen = Mirror.isSame(mode, "MATCH_ALL") ? fitting == names.length : fitting > 0 != isExcluding;
            if (names.length == 0 || isChosen) {
                addValue(all[i].invoke(null));
            }
        }
    }

    private static int position(Member[] constants, String name, int ifEmpty) {
        for (int i = 0; i < constants.length; i++) {
            if (Mirror.isSame(constants[i].name(), name)) {
                return i;
            }
        }
        if (Words.length(name) > 0) {
            throw Mirror.fail("`@EnumSource` names `" + name + "`, which is no constant");
        }
        return ifEmpty;
    }

    /** What the method gives, or the field holds. The name may be `Class#member`, and a method's may end in `()`. */
    private Object named(String written, boolean isField) {
        int hash = Words.indexOf(written, "#", 0);
        int end = Words.indexOf(written, "()", 0);
        String name = Mirror.part(written, hash + 1, end < 0 || isField ? Words.length(written) : end);
        Class<?> owner = hash < 0 ? type.type : Mirror.load(Mirror.part(written, 0, hash));
        if (owner == null || (Words.length(name) == 0 && bearer.number < 0)) {
            throw Mirror.unsupported("the source of rows `" + written + "`, which cannot be found,");
        }
        Member found = null;
        int rivals = 0;
        for (Member member : Mirror.members(owner, Words.length(name) == 0 ? bearer.name() : name)) {
            if (member.isField() == isField && (isField || member.type() != void.class)) {
                found = found == null ? member : found;
                rivals += !isField && member.parameters().length > 0 ? 1 : 0;
            }
        }
        boolean hasTail = end >= 0 && end + 2 < Words.length(written);
        if (found == null || rivals > 0 || hasTail || found.mark("org.junit.jupiter.api.Test") != null) {
            throw Mirror.unsupported("the source of rows `" + written + "`, which is missing or has parameters,");
        } else if (!found.is("static") && (hash >= 0 || !type.isShared)) {
            throw Mirror.fail("`" + found.name() + "` must be static, unless the instance is `PER_CLASS`");
        }
        Object source = found.invoke(type.instance);
        if (isField && (source instanceof BaseStream || source instanceof Iterator)) {
            throw Mirror.fail("the field `" + found.name() + "` must hold a supplier of its stream or iterator");
        }
        return isField && source instanceof Supplier<?> supplier ? supplier.get() : source;
    }

    private void addElement(Object element) {
        boolean isMatrix = element instanceof Object[][] || element instanceof int[][] || element instanceof long[][]
                || element instanceof byte[][] || element instanceof char[][] || element instanceof short[][]
                || element instanceof double[][] || element instanceof float[][] || element instanceof boolean[][];
        if (element instanceof Arguments arguments) {
            add(arguments.get());
        } else if (element instanceof Object[] row && !isMatrix) {
            add(row);
        } else {
            addValue(element);
        }
    }

    private static Object provided(Class<?> owner) {
        Member constructor = Member.method(owner, "<init>", 0);
        Member self = new Member(owner, -1);
        boolean isInner = Words.indexOf(Mirror.className(owner), "$", 0) >= 0 && !self.is("static");
        if (constructor == null || Mirror.members(owner, "<init>").length > 1 || isInner || self.is("abstract")) {
            throw Mirror.unsupported("a provider of rows that is not made by its one, plain constructor");
        }
        ArgumentsProvider provider = (ArgumentsProvider) constructor.invoke(null);
        Object[] stream = new Object[1];
        ExtensionContext context = new ExtensionContext() {};
        Mirror.run(() -> stream[0] = provider.provideArguments(new ParameterDeclarations() {}, context));
        return stream[0];
    }
}
