import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;

/** Runs each class in a folder with JUnit's launcher or TestNG, and writes every test's outcome to a file. */
public class Launch implements TestExecutionListener {
    /** Of a test's runs, the last of these counts. */
    private enum Outcome { SKIP, PASS, FAIL }

    private final Map<String, Outcome> outcomes = new TreeMap<>();
    private final Launcher launcher = LauncherFactory.create();
    private TestPlan plan;

    public static void main(String[] arguments) throws Exception {
        Launch launch = new Launch();
        Path folder = Path.of(arguments[0]);
        try (Stream<Path> files = Files.walk(folder)) {
            Stream<String> names = files.map(it -> folder.relativize(it).toString().replace(File.separatorChar, '.'));
            for (String name : names.filter(it -> it.endsWith(".class")).map(Launch::stem).sorted().toList()) {
                launch.run(folder, name);
            }
        }
        Stream<String> lines = launch.outcomes.entrySet().stream().map(it -> it.getKey() + "\t" + it.getValue());
        Files.write(Path.of(arguments[1]), lines.toList());
        System.exit(0);
    }

    private static String stem(String file) {
        return file.substring(0, file.lastIndexOf('.'));
    }

    /** A loader of its own gives the class fresh static fields. */
    private void run(Path folder, String name) throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Thread.currentThread().setContextClassLoader(loader);
            Class<?> type = Class.forName(name, false, loader);
            boolean isInner = type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers());
            if (isInner || outcomes.keySet().stream().anyMatch(it -> it.startsWith(name + "#"))) {
                return;
            }
            if (isOfTestNg(type)) {
                runTestNg(type);
            } else {
                LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
                launcher.execute(request.selectors(DiscoverySelectors.selectClass(type)).build(), this);
            }
        }
    }

    private static boolean isOfTestNg(Class<?> type) {
        Class<? extends Annotation> mark = org.testng.annotations.Test.class;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (owner.isAnnotationPresent(mark) || method.isAnnotationPresent(mark)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void runTestNg(Class<?> type) {
        TestListenerAdapter results = new TestListenerAdapter();
        TestNG testNg = new TestNG(false);
        testNg.setVerbose(0);
        testNg.setTestClasses(new Class<?>[] {type});
        testNg.addListener((Object) results);
        try {
            testNg.run();
        } catch (RuntimeException refused) {
            return;
        }
        boolean isSpoilt = !results.getConfigurationFailures().isEmpty();
        note(results.getPassedTests(), isSpoilt ? Outcome.FAIL : Outcome.PASS);
        note(results.getSkippedTests(), isSpoilt ? Outcome.FAIL : Outcome.SKIP);
        note(results.getFailedTests(), Outcome.FAIL);
    }

    private void note(List<ITestResult> results, Outcome outcome) {
        for (ITestResult result : results) {
            note(result.getTestClass().getName() + "#" + result.getMethod().getMethodName(), outcome);
        }
    }

    private void note(String name, Outcome outcome) {
        outcomes.merge(name, outcome, (old, latest) -> old.compareTo(latest) > 0 ? old : latest);
    }

    private void note(TestIdentifier node, Outcome outcome) {
        if (node.getSource().orElse(null) instanceof MethodSource method) {
            note(method.getClassName() + "#" + method.getMethodName(), outcome);
        }
    }

    private void noteAll(TestIdentifier node, Outcome outcome) {
        note(node, outcome);
        plan.getDescendants(node).forEach(it -> note(it, outcome));
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        this.plan = plan;
        plan.getRoots().forEach(it -> noteAll(it, Outcome.SKIP));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            noteAll(node, Outcome.FAIL);
        } else if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL && node.isTest()) {
            note(node, Outcome.PASS);
        }
    }
}
