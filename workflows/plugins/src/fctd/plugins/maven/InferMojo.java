package fctd.plugins.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes proved first drafts of the specs. */
@Mojo(name = "infer", aggregator = true, threadSafe = true, requiresDependencyResolution = ResolutionScope.TEST)
public final class InferMojo extends FctdMojo {
    @Override
    List<String> command() {
        return List.of("infer");
    }
}
