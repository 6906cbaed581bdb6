package fctd.plugins.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes the progress report. */
@Mojo(name = "report", aggregator = true, threadSafe = true, requiresDependencyResolution = ResolutionScope.TEST)
public final class ReportMojo extends FctdMojo {
    /** The folder of the report. */
    @Parameter(property = "fctd.output", defaultValue = "target/fctd-report")
    private String output;

    @Override
    List<String> command() {
        return List.of("report", "--output=" + output);
    }
}
