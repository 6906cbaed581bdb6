package fctd.plugins.gradle;

import fctd.plugins.Build;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;

/**
 * Tasks that run fctd once, for the project and all its subprojects.
 *
 * <p>What only newer versions of Gradle have is reached by name, so that old ones work too.
 */
public final class FctdPlugin implements Plugin<Project> {
    @Override
    public void apply(Project root) {
        Build build = new Build(root.getProjectDir());
        List<Task> surveys = new ArrayList<>();
        // Only a project's own task may resolve its dependencies.
        root.allprojects(module -> module.getPlugins().withId("java", plugin -> surveys.add(
            newTask(module, "fctdSurvey").doLast(task -> describe(module, build)))));
        Goals goals = new Goals(root, build, surveys);
        goals.add("fctdCheck", "Shows each class's utility and correctness.", () -> List.of("check"));
        goals.add("fctdInfer", "Writes proved first drafts of the specs.", () -> List.of("infer"));
        goals.add("fctdConfigure", "Records the build's settings in fctd.toml.", () -> List.of("init", "--update"));
        goals.add("fctdGate", "Fails if the work tree is worse than fctd.base.",
            () -> List.of("gate", "--base=" + property(root, "fctd.base", null)));
        goals.add("fctdReport", "Writes the progress report.",
            () -> List.of("report", "--output=" + property(root, "fctd.output", "build/reports/fctd")));
    }

    private static String property(Project project, String name, String fallback) {
        Object value = project.findProperty(name);
        if (value == null && fallback == null) {
            throw new GradleException("set the property " + name + ", as with -P" + name + "=...");
        }
        return value == null ? fallback : value.toString();
    }

    @SuppressWarnings("deprecation") // Its successor, register, is not in old versions.
    private static Task newTask(Project project, String name) {
        Task task = project.getTasks().create(name);
        String optOut = "notCompatibleWithConfigurationCache";
        if (!InvokerHelper.getMetaClass(task).respondsTo(task, optOut).isEmpty()) {
            InvokerHelper.invokeMethod(task, optOut, "it reads the settings of all the projects");
        }
        return task;
    }

    /** Gradle's patterns are of class files. */
    private static List<String> patterns(Set<String> given) {
        return given.stream()
            .map(it -> it.endsWith("/") ? it + "**" : it.replaceAll("\\.class$", ".java"))
            .collect(Collectors.toList());
    }

    private static void describe(Project module, Build build) {
        SourceSetContainer sets = (SourceSetContainer) module.property("sourceSets");
        SourceSet fixtures = sets.findByName("testFixtures");
        JavaCompile compile = (JavaCompile) module.getTasks().getByName("compileJava");
        Test test = (Test) module.getTasks().getByName("test");
        if (!test.getFilter().getIncludePatterns().isEmpty()) {
            module.getLogger().warn("fctd follows a test task's include and exclude, and not its filter");
        }
        List<File> jars = new ArrayList<>();
        for (String name : List.of("compileClasspath", "testCompileClasspath", "testRuntimeClasspath")) {
            jars.addAll(module.getConfigurations().getByName(name).getIncoming()
                .artifactView(view -> view.componentFilter(id -> !(id instanceof ProjectComponentIdentifier)))
                .getFiles().getFiles());
        }
        Object compiler = compile.hasProperty("javaCompiler")
            ? ((Provider<?>) compile.property("javaCompiler")).getOrNull() : null;
        synchronized (build) {
            build.addSources(sets.getByName("main").getJava().getSrcDirs(), compile.getOptions().getEncoding());
            build.addTests(sets.getByName("test").getJava().getSrcDirs(),
                patterns(test.getIncludes()), patterns(test.getExcludes()));
            build.addSupport(fixtures == null ? List.of() : fixtures.getJava().getSrcDirs());
            build.addJars(jars);
            if (compiler != null) {
                Object metadata = InvokerHelper.getProperty(compiler, "metadata");
                build.useJdk(module.file(InvokerHelper.getProperty(metadata, "installationPath")));
            }
        }
    }

    /** The tasks that a user runs. */
    private static final class Goals {
        private final Project root;
        private final Build build;
        private final List<Task> surveys;

        Goals(Project root, Build build, List<Task> surveys) {
            this.root = root;
            this.build = build;
            this.surveys = surveys;
        }

        void add(String name, String description, Supplier<List<String>> command) {
            Task task = newTask(root, name);
            task.setGroup("verification");
            task.setDescription(description);
            task.dependsOn(surveys);
            task.doLast(it -> run(command.get()));
        }

        private void run(List<String> command) {
            String program = property(root, "fctd.program", "fctd");
            try {
                if (build.run(program, command, property(root, "fctd.args", ""), root.getLogger()::quiet) != 0) {
                    throw new GradleException("fctd " + command.get(0) + " has failed; its output above says why");
                }
            } catch (IOException | InterruptedException e) {
                throw new GradleException(e.getMessage(), e);
            }
        }
    }
}
