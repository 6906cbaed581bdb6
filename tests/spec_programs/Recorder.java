import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Lists the members of the specs that it is given, and then makes calls on request. `recorder.rs` is the other end. */
public final class Recorder {
    private static final int MAX_LENGTH = 200;
    /** A call that takes longer is left out of its program. */
    private static final int MAX_SECONDS = 5;
    /** No spec can tell such a text, and the solver would spend its budget on it. */
    private static final String WITH_IDENTITY_HASH = "(?s).*@[0-9a-f]{5}.*";

    private final List<Signatures.Entry> entries = new ArrayList<>();
    /** Every type that a call may need an operand of. */
    private final Set<Class<?>> types = new LinkedHashSet<>();
    private final Set<Class<?>> owners = new HashSet<>();
    private final List<Object> variables = new ArrayList<>();

    private Recorder(List<Path> specs) throws IOException, ReflectiveOperationException {
        entries.addAll(Signatures.of(specs));
        for (String file : new File(".").list((folder, name) -> name.endsWith("Samples.class"))) {
            Class<?> samples = Class.forName(file.substring(0, file.indexOf('.')));
            Arrays.stream(samples.getDeclaredMethods()).filter(it -> Modifier.isPublic(it.getModifiers()))
                .forEach(it -> entries.add(new Signatures.Entry(samples, it)));
        }
        entries.sort(Comparator.comparing(Signatures.Entry::toString));
        for (Signatures.Entry entry : entries) {
            owners.add(entry.owner());
            types.add(entry.owner());
            types.addAll(parameters(entry.member()));
        }
    }

    public static void main(String[] specs) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        System.setIn(InputStream.nullInputStream());
        Recorder recorder = new Recorder(Arrays.stream(specs).map(Path::of).toList());
        answers.println(recorder.entries.stream().map(it -> recorder.listing(it) + "\n").collect(Collectors.joining()));
        PrintStream errors = System.err;
        silence();
        ExecutorService worker = Executors.newSingleThreadExecutor();
        try {
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                List<String> words = List.of(line.split("\t"));
                answers.println(worker.submit(() -> recorder.answer(words)).get(MAX_SECONDS, TimeUnit.SECONDS));
            }
        } catch (TimeoutException e) {
            answers.println("hangs");
        } catch (ExecutionException e) {
            e.printStackTrace(errors);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Each program gets new streams, since an earlier one may have closed its own. */
    private static void silence() {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    private static List<Class<?>> parameters(Member member) {
        return member instanceof Executable executable ? List.of(executable.getParameterTypes()) : List.of();
    }

    private static Class<?> result(Member member) {
        return member instanceof Method method ? method.getReturnType()
            : member instanceof Field field ? field.getType() : member.getDeclaringClass();
    }

    private static String names(Stream<Class<?>> all) {
        return all.map(Class::getCanonicalName).collect(Collectors.joining(" "));
    }

    private String listing(Signatures.Entry entry) {
        Member member = entry.member();
        String kind = member instanceof Field ? "field" : member instanceof Constructor ? "constructor"
            : Modifier.isStatic(member.getModifiers()) ? "static" : "instance";
        return String.join("\t", kind, entry.owner().getCanonicalName(), member.getName(),
            names(parameters(member).stream()), result(member).getCanonicalName(),
            names(types.stream().filter(it -> it.isAssignableFrom(result(member)))),
            String.valueOf(result(member).isInterface() && owners.contains(result(member))));
    }

    private String answer(List<String> words) throws ReflectiveOperationException {
        if (words.get(0).equals("reset")) {
            variables.clear();
            silence();
            return "done";
        }
        int number = Integer.parseInt(words.get(1));
        if (words.get(0).equals("elements")) {
            Object array = variables.get(number);
            return IntStream.range(0, Array.getLength(array)).mapToObj(at -> describe(Array.get(array, at)))
                .collect(Collectors.joining(" "));
        }
        Member member = entries.get(number).member();
        Object[] operands = words.stream().skip(2).map(this::operand).toArray();
        try {
            return keep("returns", invoke(member, operands), result(member));
        } catch (InvocationTargetException e) {
            return e.getCause() instanceof OutOfMemoryError ? "large" : keep("throws", e.getCause(), Throwable.class);
        }
    }

    private static Object invoke(Member member, Object[] operands) throws ReflectiveOperationException {
        if (member instanceof Field field) {
            return field.get(null);
        } else if (member instanceof Constructor<?> constructor) {
            return constructor.newInstance(operands);
        } else if (Modifier.isStatic(member.getModifiers())) {
            return ((Method) member).invoke(null, operands);
        }
        return ((Method) member).invoke(operands[0], Arrays.copyOfRange(operands, 1, operands.length));
    }

    /** Makes the outcome of a call the next variable. */
    private String keep(String ending, Object value, Class<?> declared) {
        if (value instanceof String text && text.length() > MAX_LENGTH
                || value != null && value.getClass().isArray() && Array.getLength(value) > MAX_LENGTH) {
            return "large";
        }
        Object object = declared.isPrimitive() ? null : value;
        Class<?> visible = object == null ? Object.class : object.getClass();
        while (!Signatures.isPublic(visible)) {
            visible = visible.isArray() ? Object[].class : visible.getSuperclass();
        }
        // A program may rely on the class of an object only if that has a public name.
        boolean isNamed = object != null && visible == object.getClass();
        Stream<Class<?>> views = types.stream().filter(it -> it.isInstance(object))
            .filter(it -> isNamed || it.isAssignableFrom(declared) || declared == Object.class && it.isInterface());
        String peers = IntStream.range(0, variables.size())
            .filter(at -> object != null && object.getClass().isInstance(variables.get(at)))
            .mapToObj(at -> at + ":" + (variables.get(at) == object)).collect(Collectors.joining(" "));
        boolean isPooled = object instanceof String text && new String(text).intern() == text;
        String answer = String.join("\t", ending, describe(value), visible.getCanonicalName(), names(views),
            names(types.stream().filter(it -> it.isInstance(object))), peers, String.valueOf(isPooled));
        variables.add(object);
        return answer;
    }

    private String describe(Object value) {
        if (value == null) {
            return "null";
        } else if (value instanceof String text && !text.matches(WITH_IDENTITY_HASH)) {
            return "String:" + text.chars().mapToObj(String::valueOf).collect(Collectors.joining(","));
        }
        Class<?> type = MethodType.methodType(value.getClass()).unwrap().returnType();
        if (!type.isPrimitive()) {
            return IntStream.range(0, variables.size()).filter(at -> variables.get(at) == value)
                .mapToObj(at -> "variable:" + at).findFirst().orElse("other");
        }
        return type + ":" + (value instanceof Boolean truth ? (truth ? 1 : 0)
            : value instanceof Character unit ? (int) unit
            : value instanceof Double real ? Double.doubleToRawLongBits(real)
            : value instanceof Float real ? Float.floatToRawIntBits(real) : ((Number) value).longValue());
    }

    private Object operand(String word) {
        String[] parts = word.split("[:,]");
        long[] numbers = Arrays.stream(parts).skip(1).mapToLong(Long::parseLong).toArray();
        return switch (parts[0]) {
            case "null" -> null;
            case "variable" -> variables.get((int) numbers[0]);
            case "boolean" -> numbers[0] != 0;
            case "byte" -> (byte) numbers[0];
            case "short" -> (short) numbers[0];
            case "char" -> (char) numbers[0];
            case "int" -> (int) numbers[0];
            case "long" -> numbers[0];
            case "float" -> Float.intBitsToFloat((int) numbers[0]);
            case "double" -> Double.longBitsToDouble(numbers[0]);
            default -> Arrays.stream(numbers).mapToObj(it -> "" + (char) it).collect(Collectors.joining()).intern();
        };
    }
}
