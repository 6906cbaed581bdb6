package fctd.plugins.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Shows each class's utility and correctness, and fails on a fault. */
@Mojo(name = "check", aggregator = true, threadSafe = true, requiresDependencyResolution = ResolutionScope.TEST)
public final class CheckMojo extends FctdMojo {
    @Override
    List<String> command() {
        return List.of("check");
    }
}
