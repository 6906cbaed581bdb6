import java.nio.file.Path;
import java.util.Set;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs the JUnit 5 tests in a class folder, and prints how many have passed and how many have failed. */
public final class CountTests {
    public static void main(String[] arguments) {
        var selectors = DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(arguments[0])));
        var listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request().selectors(selectors).build(), listener);
        var summary = listener.getSummary();
        System.out.println(summary.getTestsSucceededCount() + " " + summary.getTestsFailedCount());
    }
}
