import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.gerrit.pgm.Daemon;
import com.google.gerrit.pgm.Init;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sets up a Gerrit site in the given folder, and serves it until standard input ends. */
class Launch {
  public static void main(String[] args) {
    String site = args[0];
    new Thread(() -> endAfterInput(site)).start();
    try {
      if (new Init().main(new String[] {"-d", site, "--batch", "--dev", "--no-auto-start", "--skip-plugins"}) == 0) {
        new Daemon().main(new String[] {"-d", site, "--headless", "--console-log", "--disable-sshd"});
      }
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(1);
  }

  private static void endAfterInput(String site) {
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      e.printStackTrace();
    }
    // The server's threads may write while its files are removed.
    for (int round = 0; round < 10 && Files.exists(Path.of(site)); round++) {
      try {
        MoreFiles.deleteRecursively(Path.of(site), RecursiveDeleteOption.ALLOW_INSECURE);
      } catch (IOException e) {
        e.printStackTrace();
      }
    }
    Runtime.getRuntime().halt(0);
  }
}
