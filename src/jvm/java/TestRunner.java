package fctd.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs one test with its own framework, which it reaches by reflection so that none is needed to compile this. */
final class TestRunner {
    private static final String ABORTED = "0 aborted";

    private TestRunner() {}

    /** Null if the test passes, and otherwise why not. */
    static String run(String style, Class<?> owner, String name) throws ReflectiveOperationException {
        switch (style) {
            case "junit4":
                return junit4(owner, name);
            case "junit5":
                return junit5(owner, name);
            case "testng":
                return testNg(owner, name);
            default:
                return direct(owner, name, style.equals("main"));
        }
    }

    private static String junit4(Class<?> owner, String name) throws ReflectiveOperationException {
        // A parameterised runner calls the rows of a test `name[…]`.
        List<Object> rows = new ArrayList<>();
        Object whole = call(type("org.junit.runner.Request"), "aClass", owner);
        addRows(call(call(whole, "getRunner"), "getDescription"), name + "[", rows);
        for (Object row : rows) {
            String failure = junit4Request(owner, call(whole, "filterWith", row));
            if (failure != null) {
                return failure;
            }
        }
        Object plain = call(type("org.junit.runner.Request"), "method", owner, name);
        return rows.isEmpty() ? junit4Request(owner, plain) : null;
    }

    private static void addRows(Object description, String start, List<Object> rows)
            throws ReflectiveOperationException {
        if (String.valueOf(call(description, "getMethodName")).startsWith(start)) {
            rows.add(description);
        }
        for (Object child : (List<?>) call(description, "getChildren")) {
            addRows(child, start, rows);
        }
    }

    private static String junit4Request(Class<?> owner, Object request) throws ReflectiveOperationException {
        Object result = call(type("org.junit.runner.JUnitCore").getConstructor().newInstance(), "run", request);
        boolean isAborted = false;
        try {
            isAborted = !call(result, "getAssumptionFailureCount").equals(0);
        } catch (NoSuchMethodException older) {
            // JUnit counts them since 4.13.
        }
        return isAborted ? ABORTED : firstFailure(result, owner);
    }

    private static String junit5(Class<?> owner, String name) throws ReflectiveOperationException {
        Class<?> selectors = type("org.junit.platform.engine.discovery.DiscoverySelectors");
        Object builder = call(type("org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder"), "request");
        call(builder, "selectors", List.of(call(selectors, "selectMethod", owner, method(owner, name))));
        Object listener =
                type("org.junit.platform.launcher.listeners.SummaryGeneratingListener").getConstructor().newInstance();
        Object listeners = Array.newInstance(type("org.junit.platform.launcher.TestExecutionListener"), 1);
        Array.set(listeners, 0, listener);
        Object launcher = call(type("org.junit.platform.launcher.core.LauncherFactory"), "create");
        call(launcher, "execute", call(builder, "build"), listeners);
        Object summary = call(listener, "getSummary");
        String failure = firstFailure(summary, owner);
        if (failure == null && call(summary, "getTestsStartedCount").equals(0L)) {
            throw new IllegalStateException("JUnit found no such test");
        }
        return failure == null && !call(summary, "getTestsAbortedCount").equals(0L) ? ABORTED : failure;
    }

    private static String testNg(Class<?> owner, String name) throws ReflectiveOperationException {
        Object listener = type("org.testng.TestListenerAdapter").getConstructor().newInstance();
        String[] arguments = {"-usedefaultlisteners", "false", "-methods", owner.getName() + "." + name + "$"};
        call(type("org.testng.TestNG"), "privateMain", arguments, listener);
        for (String kind : List.of("getConfigurationFailures", "getFailedTests")) {
            for (Object failure : (List<?>) call(listener, kind)) {
                return describe((Throwable) call(failure, "getThrowable"), owner);
            }
        }
        if (((List<?>) call(listener, "getPassedTests")).isEmpty()) {
            throw new IllegalStateException("TestNG ran no such test");
        }
        return null;
    }

    /** A {@code main} that throws, or a method that returns a status. */
    private static String direct(Class<?> owner, String name, boolean isMain) throws ReflectiveOperationException {
        Method test = method(owner, name);
        test.trySetAccessible();
        Object[] arguments = new Object[test.getParameterCount()];
        for (int i = 0; i < arguments.length; i++) {
            Class<?> type = test.getParameterTypes()[i];
            arguments[i] = type == java.io.PrintWriter.class
                    ? new java.io.PrintWriter(System.out)
                    : Map.of(String[].class, new String[0], java.io.PrintStream.class, System.out).get(type);
        }
        try {
            Object status = test.invoke(isMain ? null : owner.getConstructor().newInstance(), arguments);
            return isMain || status != null && call(status, "isPassed").equals(true) ? null : "0 " + status;
        } catch (InvocationTargetException wrapper) {
            return describe(wrapper.getCause(), owner);
        }
    }

    private static String firstFailure(Object result, Class<?> owner) throws ReflectiveOperationException {
        List<?> failures = (List<?>) call(result, "getFailures");
        return failures.isEmpty() ? null : describe((Throwable) call(failures.get(0), "getException"), owner);
    }

    /** The line in the test's file, or 0, then a blank and the exception. */
    private static String describe(Throwable failure, Class<?> owner) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (frame.getClassName().equals(owner.getName())) {
                return Math.max(frame.getLineNumber(), 0) + " " + failure;
            }
        }
        return "0 " + failure;
    }

    /** A helper may share the test's name, so an overload with an annotation is preferred. */
    private static Method method(Class<?> owner, String name) throws NoSuchMethodException {
        Method found = null;
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Method method : type == Object.class ? owner.getMethods() : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && !method.isSynthetic() && rank(method) > rank(found)) {
                    found = method;
                }
            }
        }
        if (found == null) {
            throw new NoSuchMethodException(name);
        }
        return found;
    }

    private static int rank(Method method) {
        if (method == null) {
            return -1;
        }
        boolean isMain = List.of(method.getParameterTypes()).equals(List.of(String[].class));
        return (method.getAnnotations().length > 0 ? 2 : 0) + (isMain || method.getParameterCount() == 0 ? 1 : 0);
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    }

    /** Calls the overload that takes these arguments. A class as the receiver stands for a static call. */
    private static Object call(Object receiver, String name, Object... arguments) throws ReflectiveOperationException {
        Class<?> owner = receiver instanceof Class ? (Class<?>) receiver : receiver.getClass();
        for (Method method : owner.getMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == arguments.length;
            for (int i = 0; fits && i < arguments.length; i++) {
                fits = method.getParameterTypes()[i].isInstance(arguments[i]);
            }
            if (fits) {
                method.trySetAccessible();
                return method.invoke(receiver, arguments);
            }
        }
        throw new NoSuchMethodException(owner.getName() + "." + name);
    }
}
