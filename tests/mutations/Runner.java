import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import javax.tools.*;

/** Compiles the files in the working folder together, less the mutants that are not Java, and runs each contract. */
public class Runner {
    public static void main(String[] packages) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = javac.getStandardFileManager(null, null, null);
        Map<JavaFileObject, String> files = new LinkedHashMap<>();
        for (String name : packages) {
            manager.getJavaFileObjects(new File(name).listFiles()).forEach(file -> files.put(file, name));
        }
        List<String> options = List.of("-d", "classes", "-proc:none", "-Xmaxerrs", "1000000",
                "-XDshould-stop.ifError=FLOW", "-XDcompilePolicy=simple");
        for (boolean isDone = false; !isDone; ) {
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            isDone = javac.getTask(null, manager, problems, options, null, files.keySet()).call();
            for (var problem : problems.getDiagnostics()) {
                if (problem.getKind() != Diagnostic.Kind.ERROR) continue;
                String name = files.remove(Objects.requireNonNull(problem.getSource(), problem::toString));
                if ("oracle".equals(name)) throw new Error(problem.toString());
            }
        }
        ClassLoader loader = new URLClassLoader(new URL[] {new File("classes").toURI().toURL()});
        for (String name : files.values()) {
            if (name.equals("oracle")) continue;
            var constructor = loader.loadClass(name + ".Contract").getDeclaredConstructor();
            constructor.setAccessible(true);
            ((Runnable) constructor.newInstance()).run();
        }
    }
}
