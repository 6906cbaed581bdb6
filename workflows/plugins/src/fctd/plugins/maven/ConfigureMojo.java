package fctd.plugins.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Records the build's settings in fctd.toml, for the command line and the editor. */
@Mojo(name = "configure", aggregator = true, threadSafe = true, requiresDependencyResolution = ResolutionScope.TEST)
public final class ConfigureMojo extends FctdMojo {
    @Override
    List<String> command() {
        return List.of("init", "--update");
    }
}
