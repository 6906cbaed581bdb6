package fctd.runtime;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Makes the calls that fctd asks for, and says what it saw. It knows nothing of JML.
 *
 * <p>A request is one line of words. Those that make or change an object get no reply. The others get the lines of
 * {@link Store}, then one of {@code returned VALUE}, {@code threw VALUE} and {@code mishap KIND TEXT}.
 */
public final class Driver {
    private static final int TIMED_OUT = 124;

    /** In the terms of {@code System.nanoTime}, or 0 between requests. */
    private static volatile long deadline;

    private final URL[] library;
    private final long patience;
    private final Map<String, Executable> targets = new HashMap<>();
    private URLClassLoader loader;
    private Store store;

    /** What went wrong with a request that has no reply. The next reply reports it. */
    private Throwable pending;

    private Driver(URL[] library, long patience) {
        this.library = library;
        this.patience = patience;
    }

    /** Takes the seconds that a call may last, then the library's folders and jars. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Writer replies = new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(silent());
        System.setErr(silent());
        URL[] library = new URL[arguments.length - 1];
        for (int i = 0; i < library.length; i++) {
            library[i] = new File(arguments[i + 1]).toURI().toURL();
        }
        Thread watchdog = new Thread(Driver::watch);
        watchdog.setDaemon(true);
        watchdog.start();
        Driver driver = new Driver(library, Long.parseLong(arguments[0]) * 1_000_000_000L);
        driver.reset(true);
        for (String line; (line = requests.readLine()) != null; ) {
            String reply = driver.serve(line.split(" "));
            if (reply != null) {
                replies.write(reply + "\n");
                replies.flush();
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static PrintStream silent() {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int unit) {}
        });
    }

    /** A thread cannot be stopped safely, so a call that hangs costs the whole JVM. */
    private static void watch() {
        while (true) {
            long end = deadline;
            if (end != 0 && System.nanoTime() - end > 0) {
                Runtime.getRuntime().halt(TIMED_OUT);
            }
            try {
                Thread.sleep(100);
            } catch (InterruptedException ignored) {
                // Library code may interrupt every thread it finds.
            }
        }
    }

    private void reset(boolean reloads) throws IOException {
        if (reloads) {
            if (loader != null) {
                loader.close();
            }
            loader = new URLClassLoader(library, Driver.class.getClassLoader());
            Thread.currentThread().setContextClassLoader(loader);
            targets.clear();
        }
        store = new Store(loader);
        pending = null;
    }

    private String serve(String[] words) {
        boolean hasReply = words[0].equals("call") || words[0].equals("watch") || words[0].equals("test");
        // A test also has to start its framework.
        deadline = (System.nanoTime() + patience * (words[0].equals("test") ? 6 : 1)) | 1;
        try {
            if (pending != null && hasReply) {
                throw pending;
            }
            switch (words[0]) {
                case "call":
                    return call(words);
                case "watch":
                    store.watch(words);
                    return store.reply("returned", null, true);
                case "test":
                    return store.reply("returned", TestRunner.run(words[1], store.type(words[2]), words[3]), true);
                case "reset":
                    reset(words[1].equals("1"));
                    return null;
                default:
                    store.change(words);
                    return null;
            }
        } catch (Throwable problem) {
            pending = hasReply ? null : problem;
            return hasReply ? mishap(problem) : null;
        } finally {
            deadline = 0;
            Thread.interrupted();
        }
    }

    private String mishap(Throwable problem) {
        store = new Store(loader);
        String kind = problem instanceof OutOfMemoryError ? "memory"
                : problem instanceof StackOverflowError ? "stack"
                : problem instanceof Store.TooLarge ? "size" : "other";
        Throwable cause = problem.getCause();
        return "mishap " + kind + " " + Store.hex(problem + (cause == null ? "" : ": " + cause));
    }

    /** {@code call OWNER/NAME/PARAMETER/... RECEIVER ARGUMENT...} */
    private String call(String[] words) throws ReflectiveOperationException {
        Executable target = targets.get(words[1]);
        if (target == null) {
            target = find(words[1].split("/"));
            target.trySetAccessible();
            // A class that cannot start is no fault of this one method's.
            Class.forName(target.getDeclaringClass().getName(), true, loader);
            targets.put(words[1], target);
        }
        Object[] arguments = new Object[words.length - 3];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = store.value(words[i + 3]);
        }
        try {
            if (target instanceof Constructor) {
                return store.reply("returned", ((Constructor<?>) target).newInstance(arguments), true);
            }
            Method method = (Method) target;
            Object result = method.invoke(store.value(words[2]), arguments);
            return store.reply("returned", result, !method.getReturnType().isPrimitive());
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getCause();
            boolean isExhausted = thrown instanceof OutOfMemoryError || thrown instanceof StackOverflowError;
            return isExhausted ? mishap(thrown) : store.reply("threw", thrown, true);
        }
    }

    private Executable find(String[] parts) throws ReflectiveOperationException {
        Class<?> owner = store.type(parts[0]);
        Class<?>[] parameters = new Class<?>[parts.length - 2];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = store.type(parts[i + 2]);
        }
        if (parts[1].equals("<init>")) {
            return owner.getDeclaredConstructor(parameters);
        }
        try {
            return owner.getDeclaredMethod(parts[1], parameters);
        } catch (NoSuchMethodException inherited) {
            return owner.getMethod(parts[1], parameters);
        }
    }
}
