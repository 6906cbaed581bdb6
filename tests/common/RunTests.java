import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs each class named ...Test in a folder, and writes every test's outcome to a file. */
public class RunTests {
    public static void main(String[] arguments) throws Exception {
        Map<String, String> outcomes = new TreeMap<>();
        JUnitCore junit = new JUnitCore();
        junit.addListener(new RunListener() {
            @Override
            public void testStarted(Description test) {
                outcomes.put(name(test), "pass");
            }

            @Override
            public void testFailure(Failure failure) {
                outcomes.put(name(failure.getDescription()), "fail");
            }
        });
        Path folder = Path.of(arguments[0]);
        for (Path file : Files.walk(folder).filter(it -> it.toString().endsWith("Test.class")).toList()) {
            String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
            junit.run(Class.forName(name.substring(0, name.length() - ".class".length())));
        }
        Files.write(Path.of(arguments[1]), outcomes.keySet().stream().map(it -> it + "\t" + outcomes.get(it)).toList());
        System.exit(0);
    }

    private static String name(Description test) {
        return test.getClassName() + "#" + test.getMethodName();
    }
}
