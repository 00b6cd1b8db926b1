import com.puppycrawl.tools.checkstyle.AbstractAutomaticBean.OutputStreamOptions;
import com.puppycrawl.tools.checkstyle.Checker;
import com.puppycrawl.tools.checkstyle.ConfigurationLoader;
import com.puppycrawl.tools.checkstyle.XMLLogger;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks the Java files under the folder of each configuration, and writes report.xml there. */
class CheckEach {
    public static void main(String[] configurations) throws Exception {
        for (String configuration : configurations) {
            Path folder = Path.of(configuration).getParent();
            Checker checker = new Checker();
            checker.setModuleClassLoader(Checker.class.getClassLoader());
            checker.configure(ConfigurationLoader.loadConfiguration(configuration, name -> null));
            checker.addListener(new XMLLogger(Files.newOutputStream(folder.resolve("report.xml")), OutputStreamOptions.CLOSE));
            try (var files = Files.walk(folder)) {
                checker.process(files.filter(file -> file.toString().endsWith(".java")).map(Path::toFile).toList());
            }
            checker.destroy();
        }
    }
}
