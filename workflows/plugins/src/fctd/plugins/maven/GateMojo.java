package fctd.plugins.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Fails if the work tree is worse than its base. */
@Mojo(name = "gate", aggregator = true, threadSafe = true, requiresDependencyResolution = ResolutionScope.TEST)
public final class GateMojo extends FctdMojo {
    /** The branch or commit that the work started from. */
    @Parameter(property = "fctd.base", required = true)
    private String base;

    @Override
    List<String> command() {
        return List.of("gate", "--base=" + base);
    }
}
