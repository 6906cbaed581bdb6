package fctd.plugins.maven;

import fctd.plugins.Build;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Runs one command of fctd, once, for all the modules of the build. */
public abstract class FctdMojo extends AbstractMojo {
    private static final List<String> SUREFIRE_DEFAULTS =
        List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Component
    private ToolchainManager toolchains;

    /** The fctd to run. */
    @Parameter(property = "fctd.program", defaultValue = "fctd")
    private String program;

    /** Further arguments, such as classes, with blanks between them. */
    @Parameter(property = "fctd.args")
    private String args = "";

    abstract List<String> command();

    private static List<File> files(List<String> paths) {
        return paths.stream().map(File::new).collect(Collectors.toList());
    }

    /** Of the plug-in's usual execution, with all that the module inherits. It may be null. */
    private static Xpp3Dom setting(MavenProject module, String plugin, String execution, String name) {
        Xpp3Dom own = module.getGoalConfiguration("org.apache.maven.plugins", plugin, execution, null);
        Xpp3Dom all = own != null ? own : module.getGoalConfiguration("org.apache.maven.plugins", plugin, null, null);
        return all == null ? null : all.getChild(name);
    }

    /** Surefire also takes lists, and the names of classes. */
    private List<String> patterns(MavenProject module, String name, boolean isInclusion) {
        Xpp3Dom list = setting(module, "maven-surefire-plugin", "default-test", name);
        List<String> found = new ArrayList<>();
        for (Xpp3Dom item : list == null ? new Xpp3Dom[0] : list.getChildren()) {
            String value = item.getValue() == null ? "" : item.getValue();
            if (value.contains("%regex[") || value.contains("#") || value.contains("!")) {
                getLog().warn("fctd cannot follow the test filter " + value + ", and counts those tests");
                found.addAll(isInclusion ? List.of("**") : List.of());
                continue;
            }
            for (String pattern : value.split(",")) {
                String path = pattern.trim().replaceAll("\\.(java|class|\\*)$", "").replace('.', '/');
                if (!path.isEmpty()) {
                    found.add((path.startsWith("**/") ? "" : "**/") + path + (path.endsWith("**") ? "" : ".java"));
                }
            }
        }
        return found;
    }

    private Build describe() {
        Build build = new Build(session.getTopLevelProject().getBasedir());
        Set<String> modules = session.getProjects().stream()
            .map(it -> it.getGroupId() + ":" + it.getArtifactId())
            .collect(Collectors.toSet());
        for (MavenProject module : session.getProjects()) {
            if (module.getPackaging().equals("pom")) {
                continue;
            }
            Xpp3Dom encoding = setting(module, "maven-compiler-plugin", "default-compile", "encoding");
            String usual = module.getProperties().getProperty("project.build.sourceEncoding");
            build.addSources(files(module.getCompileSourceRoots()), encoding == null ? usual : encoding.getValue());
            List<String> includes = patterns(module, "includes", true);
            build.addTests(
                files(module.getTestCompileSourceRoots()),
                includes.isEmpty() ? SUREFIRE_DEFAULTS : includes,
                patterns(module, "excludes", false));
            build.addJars(module.getArtifacts().stream()
                .filter(it -> it.getFile() != null && it.getArtifactHandler().isAddedToClasspath())
                .filter(it -> !modules.contains(it.getGroupId() + ":" + it.getArtifactId()))
                .map(it -> it.getFile())
                .collect(Collectors.toList()));
        }
        Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
        String javac = toolchain == null ? null : toolchain.findTool("javac");
        if (javac != null) {
            build.useJdk(new File(javac).getParentFile().getParentFile());
        }
        return build;
    }

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        // A goal that is bound to a phase comes up in each module.
        if (session.getTopLevelProject().getContextValue(getClass().getName()) != null) {
            return;
        }
        session.getTopLevelProject().setContextValue(getClass().getName(), true);
        try {
            int code = describe().run(program, command(), args, getLog()::info);
            if (code != 0) {
                throw new MojoFailureException("fctd " + command().get(0) + " has failed; its output above says why");
            }
        } catch (IOException | InterruptedException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }
}
