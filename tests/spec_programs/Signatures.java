import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/** Finds the public members that some specs declare. To javac's parser a spec is Java, and its JML is comments. */
final class Signatures {
    /** A member, and the public class through which a program names it. */
    record Entry(Class<?> owner, Member member) { }

    private final Map<Class<?>, Set<Member>> declared = new LinkedHashMap<>();

    static List<Entry> of(List<Path> specs) throws IOException, ReflectiveOperationException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (Path spec : specs) {
            sources.add(new SimpleJavaFileObject(spec.toUri(), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean ignoresErrors) throws IOException {
                    return Files.readString(spec);
                }
            });
        }
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, null, null, sources);
        Signatures signatures = new Signatures();
        for (CompilationUnitTree unit : task.parse()) {
            for (Tree tree : unit.getTypeDecls()) {
                signatures.read((ClassTree) tree, unit.getPackageName() + ".");
            }
        }
        return signatures.entries();
    }

    private void read(ClassTree tree, String prefix) throws ReflectiveOperationException {
        Class<?> type;
        try {
            type = Class.forName(prefix + tree.getSimpleName());
        } catch (ClassNotFoundException ofANewerJdk) {
            return;
        }
        Set<Member> members = new HashSet<>();
        declared.put(type, members);
        for (Tree part : tree.getMembers()) {
            if (part instanceof ClassTree nested) {
                read(nested, type.getName() + "$");
            } else if (part instanceof VariableTree field) {
                Arrays.stream(type.getFields()).filter(it -> field.getName().contentEquals(it.getName()))
                    .filter(it -> Modifier.isStatic(it.getModifiers())).forEach(members::add);
            } else if (part instanceof MethodTree method) {
                Executable[] all = method.getReturnType() == null ? type.getConstructors() : type.getMethods();
                Arrays.stream(all).filter(it -> declares(method, it) && !mayWait(it))
                    .filter(it -> isPublic(it.getDeclaringClass()) || !isPublic(type)).forEach(members::add);
            }
        }
    }

    private static boolean declares(MethodTree tree, Executable real) {
        boolean isCallable = real instanceof Method method
            ? !method.isBridge() && tree.getName().contentEquals(method.getName())
            : !Modifier.isAbstract(real.getDeclaringClass().getModifiers());
        List<String> written = tree.getParameters().stream().map(it -> shape(it.getType().toString())).toList();
        return isCallable
            && written.equals(Arrays.stream(real.getGenericParameterTypes()).map(it -> shape(it.getTypeName())).toList());
    }

    private static boolean mayWait(Executable real) {
        return List.of(real.getExceptionTypes()).contains(InterruptedException.class);
    }

    /** A type without its package and its arguments. All type variables look alike. */
    private static String shape(String type) {
        return type.replace("...", "[]").replaceAll("<.*>", "").replaceAll(".*[.$]", "").replaceAll("^[A-Z]\\b", "?");
    }

    /** What a class that is not public declares is reached through its public subclasses. */
    private List<Entry> entries() throws ReflectiveOperationException {
        Set<Entry> entries = new HashSet<>();
        for (Class<?> owner : declared.keySet().stream().filter(Signatures::isPublic).toList()) {
            declared.get(owner).forEach(member -> entries.add(new Entry(owner, member)));
            if (owner.getSuperclass() != null && !isPublic(owner.getSuperclass())) {
                for (Member member : declared.getOrDefault(owner.getSuperclass(), Set.of())) {
                    if (member instanceof Method method) {
                        entries.add(new Entry(owner, owner.getMethod(method.getName(), method.getParameterTypes())));
                    }
                }
            }
        }
        return List.copyOf(entries);
    }

    static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName())
            && (type.getEnclosingClass() == null || type.isMemberClass() && isPublic(type.getEnclosingClass()))
            || type.isPrimitive();
    }
}
