package fctd.plugins;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** What a build knows of all its modules, and running fctd with that. */
public final class Build {
    private static final String CLASS_PATH = ".fctd-build/classpath.jar";

    private final Path root;
    private final Set<String> sources = new LinkedHashSet<>();
    private final Set<String> tests = new LinkedHashSet<>();
    private final Set<String> support = new LinkedHashSet<>();
    private final Set<String> testFiles = new LinkedHashSet<>();
    private final Set<File> jars = new LinkedHashSet<>();
    private final Set<String> encodings = new LinkedHashSet<>();
    private File jdk = new File(System.getProperty("java.home"));

    /** The root is the folder of the top module, where fctd.toml and the specs are. */
    public Build(File root) {
        this.root = root.toPath().toAbsolutePath().normalize();
    }

    /** Those that exist, as paths from the root, which is how an earlier commit has them too. */
    private List<String> relative(Collection<File> folders) {
        return folders.stream()
            .filter(File::isDirectory)
            .map(folder -> root.relativize(folder.toPath().toAbsolutePath().normalize()).toString())
            .map(path -> path.isEmpty() ? "." : path.replace(File.separatorChar, '/'))
            .collect(Collectors.toList());
    }

    /** The encoding may be null. */
    public void addSources(Collection<File> folders, String encoding) {
        List<String> found = relative(folders);
        sources.addAll(found);
        if (encoding != null && !found.isEmpty()) {
            encodings.add(encoding.toUpperCase(java.util.Locale.ROOT));
        }
    }

    /** The patterns are Ant's, of Java files below the folders. With no includes, all count. */
    public void addTests(Collection<File> folders, Collection<String> includes, Collection<String> excludes) {
        for (String folder : relative(folders)) {
            String prefix = folder.equals(".") ? "" : folder.replaceAll("[\\[\\]{}*?]", "[$0]") + "/";
            tests.add(folder);
            if (includes.isEmpty()) {
                testFiles.add(prefix + "**");
            }
            includes.forEach(pattern -> testFiles.add(prefix + pattern));
            excludes.forEach(pattern -> testFiles.add("!" + prefix + pattern));
        }
    }

    /** For folders of code that the tests use. */
    public void addSupport(Collection<File> folders) {
        support.addAll(relative(folders));
    }

    /** For the dependencies that are no modules of this build. */
    public void addJars(Collection<File> files) {
        jars.addAll(files);
    }

    /** In place of the one that runs the build. */
    public void useJdk(File home) {
        jdk = home;
    }

    /** The jars' paths are this machine's, so they go into a manifest that git ignores. */
    private void writeClassPath() throws IOException {
        Manifest manifest = new Manifest();
        String entries = jars.stream().map(jar -> jar.toURI().toASCIIString()).collect(Collectors.joining(" "));
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, entries);
        Path jar = root.resolve(CLASS_PATH);
        Files.createDirectories(jar.getParent());
        Files.write(jar.resolveSibling(".gitignore"), "*\n".getBytes(StandardCharsets.UTF_8));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            // With no time in it, the jar stays the same, and so do the cached verdicts.
            java.util.zip.ZipEntry entry = new java.util.zip.ZipEntry(java.util.jar.JarFile.MANIFEST_NAME);
            entry.setTime(0);
            out.putNextEntry(entry);
            manifest.write(out);
        }
    }

    private List<String> flags() throws IOException {
        if (encodings.size() > 1) {
            throw new IOException("the modules have different encodings, " + encodings + ", and fctd takes one");
        }
        List<String> flags = new ArrayList<>();
        sources.forEach(it -> flags.add("--source=" + it));
        tests.forEach(it -> flags.add("--tests=" + it));
        support.forEach(it -> flags.add("--support=" + it));
        testFiles.forEach(it -> flags.add("--test-files=" + it));
        encodings.forEach(it -> flags.add("--encoding=" + it));
        flags.add("--classpath=" + CLASS_PATH);
        flags.add("--jdk=" + jdk);
        return flags;
    }

    /**
     * Runs a command, and hands each line of its output to the log.
     *
     * @param more further arguments, with blanks between them
     * @return its exit code
     */
    public int run(String program, List<String> command, String more, Consumer<String> log)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>();
        words.add(program);
        words.addAll(command);
        words.addAll(flags());
        if (!more.trim().isEmpty()) {
            words.addAll(List.of(more.trim().split("\\s+")));
        }
        writeClassPath();
        Process process;
        try {
            process = new ProcessBuilder(words).directory(root.toFile()).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new IOException("cannot start " + program + "; install it, or set fctd.program to its path", e);
        }
        try (BufferedReader output =
                new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            output.lines().forEach(log);
            return process.waitFor();
        } finally {
            process.destroy();
        }
    }
}
